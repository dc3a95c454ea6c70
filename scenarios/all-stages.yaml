# All 15 sets of betting stages, for four hands at a 3% margin.
formatVersion: 1
name: all-stages
seed: all-stages
rounds: 500k
hands: 4
houseMargin: 3%
rounding: none
targetRtp: 97%
sweep:
  activeBettingStages: every-combination
