# The headline check: at a 3% margin the game returns 97%, and other margins return what they should.
# It leaves out PRE-FLOP, which costs far more to count: all-stages has it.
formatVersion: 1
name: rtp-97
seed: rtp-97
rounds: 5M
targetRtp: from-margin
sweep:
  hands: [3, 4]
  activeBettingStages: [[POST-FLOP], [TURN], [POST-FLOP, TURN], [ANTE-BET, POST-FLOP, TURN]]
  houseMargin: [2%, 3%, 5%]
