# The four-hand game as the studio ships it: no margin, the ladder, and bets at three stages.
# It returns 96.18%, and fails: a 25p chip at 1.1 is paid 28p, and so can return 101.82%.
formatVersion: 1
name: studio-4-hands
seed: studio-4-hands
rounds: 500k
hands: 4
activeBettingStages: [PRE-FLOP, POST-FLOP, TURN]
houseMargin: 0%
rounding: ladder
targetRtp: 96.18%
