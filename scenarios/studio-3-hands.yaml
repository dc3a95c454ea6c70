# The three-hand game as the studio ships it: a 3% margin, the ladder, and bets at three stages.
# It returns 93.46%, since rounding prices down is a second margin.
formatVersion: 1
name: studio-3-hands
seed: studio-3-hands
rounds: 500k
hands: 3
activeBettingStages: [PRE-FLOP, POST-FLOP, TURN]
houseMargin: 3%
rounding: ladder
targetRtp: 93.46%
