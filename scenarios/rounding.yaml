# The rounding modes side by side, all at a 3% margin. The run exits with 1, by design:
#   cells 3 to 5 fail, because rounding prices down is a second margin on top of the 3%;
#   cell 6 is on target, but fails because rounding up lets a patient player beat the house.
formatVersion: 1
name: rounding
seed: rounding
rounds: 2M
hands: 4
activeBettingStages: [POST-FLOP]
houseMargin: 3%
targetRtp: 97%
sweep:
  rounding: [none, nearest:0.01, floor:0.01, floor:0.1, ladder, nearest:0.1]
