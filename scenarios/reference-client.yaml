# The stages of the game's reference client: three hands, with bets at every stage that shows cards.
# Prices are unrounded. The scenario studio-3-hands is this game on the ladder, as it is shipped.
formatVersion: 1
name: reference-client
seed: reference-client
rounds: 500k
hands: 3
activeBettingStages: [PRE-FLOP, POST-FLOP, TURN]
houseMargin: 3%
rounding: none
targetRtp: 97%
