# A Texas HedgeEm scenario. Every key is optional, and a flag overrides the file.
formatVersion: 1

# The game
hands: 4                          # 2 to 6
activeBettingStages: [POST-FLOP]  # any of ANTE-BET, PRE-FLOP, POST-FLOP and TURN
houseMargin: 3%                   # cut from the fair odds; -10% to 25%
rounding: none                    # or ladder, floor:0.1, nearest:0.1
maxOdds: none                     # a cap on prices, such as 100
# payTable: pay-table.csv         # as design writes it, in place of the three above
# minStake: 25                    # pence; without it, the least chip, which is 25
# stakeStep: 25                   # between permitted stakes; without it, 25
maxStakePerHand: 5000             # pence, over a round
maxWin: none                      # the most that a round pays, such as £10000

# The player
strategy: all-hands               # or favourite, longshot, best-value, worst-value, random
stake: 100                        # pence a bet

# The check
targetRtp: 97%                    # or from-margin, for 100% less the margin
tolerance: 0.1%
# lowestReturn: 85%               # fail if any bet on offer returns less
# highestReturn: 100%             # or more; this one holds unless you write none
confidence: 95%
rounds: 2M
# seed: lab-2026                  # any text; without one, a fresh seed is made and recorded

# To compare settings, list them here. Every combination is a cell.
# sweep:
#   hands: [3, 4]
#   rounding: [none, floor:0.01, ladder]
#   activeBettingStages: [[POST-FLOP], [POST-FLOP, TURN]]
