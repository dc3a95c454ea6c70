# A six-seat no-limit Hold'em table, at three rakes and two caps.
# RTP under rake depends on how the bots play, so this scenario sets no target.
game: ring
name: ring-6max
seed: ring-6max
rounds: 500_000

players: 6
smallBlind: 50
bigBlind: 100
stacks: { min: 4000, max: 20000 }   # drawn afresh for every hand
noFlopNoDrop: true
bots:                               # one for each seat, or one name for all
  - tight-aggressive
  - loose-aggressive
  - tight-aggressive
  - tight-aggressive
  - loose-aggressive
  - tight-aggressive

sweep:
  rake: [2.5%, 4%, 5%]
  rakeCap: [300, none]
