// A small engine that shares no code with the product, and the faults that can be planted in it.

const STAGES = ['ANTE-BET', 'PRE-FLOP', 'POST-FLOP', 'TURN'];
const total = (bets) => bets.reduce((sum, bet) => sum + bet.stakeAmount, 0);
const millionths = (bet) => bet.stakeAmount * Math.round(bet.oddsAtBet * 1e6);
const halfUp = (amount) => Math.floor((amount + 5e5) / 1e6);

class Engine {
  stage = -1;
  bets = [];

  constructor(testCase) {
    Object.assign(this, testCase);
  }

  row(hand, stage = this.stage) {
    return this.record.handStageInfoList[stage * this.record.numberOfHands + hand];
  }
  price(hand, stage = this.stage) {
    return stage < 0 ? this.anteOdds : this.row(hand, stage)?.oddsRounded;
  }
  winners() {
    return this.record.hands.map((_, hand) => hand).filter((h) => this.row(h, 3).statusIsWinner);
  }
  on(hand) {
    return this.bets.filter((bet) => bet.handIndex === hand);
  }
  stageOpen() {
    return this.activeBettingStages.includes(STAGES[this.stage + 1]);
  }
  handOpen(hand) {
    return this.stage === 3 || this.price(hand) > 0;
  }
  affords(stake) {
    return stake <= this.credits;
  }
  withinLimit(hand, stake) {
    return total(this.on(hand)) + stake <= this.maxStakePerHand;
  }
  isHand(hand) {
    return this.record.hands.some((_, index) => index === hand);
  }
  isStake(stake) {
    return stake >= this.minStake && Number.isInteger((stake - this.minStake) / this.stakeStep);
  }
  bet(handIndex, stakeAmount) {
    if (!this.isHand(handIndex) || !this.isStake(stakeAmount)) return false;
    if (!this.stageOpen() || !this.handOpen(handIndex)) return false;
    if (!this.affords(stakeAmount) || !this.withinLimit(handIndex, stakeAmount)) return false;
    this.debit(stakeAmount);
    this.keep({ stage: this.stage, handIndex, stakeAmount, oddsAtBet: this.price(handIndex) });
    return true;
  }
  debit(stake) {
    this.credits -= stake;
  }
  keep(bet) {
    this.bets.push(bet);
  }
  cancellable(hand) {
    return this.on(hand).filter((bet) => bet.stage === this.stage);
  }
  refund(bets) {
    this.credits += total(bets);
  }
  cancel(hand) {
    const cancelled = this.cancellable(hand);
    this.bets = this.bets.filter((bet) => !cancelled.includes(bet));
    this.refund(cancelled);
  }
  advance() {
    this.stage++;
  }
  paidBets() {
    return this.bets.filter((bet) => this.winners().includes(bet.handIndex));
  }
  paidPrice(bet) {
    return bet.oddsAtBet;
  }
  rounded(bet) {
    return halfUp(millionths(bet));
  }
  payout(bet) {
    return this.rounded({ ...bet, oddsAtBet: this.paidPrice(bet) });
  }
  winnings() {
    return this.paidBets().reduce((sum, bet) => sum + this.payout(bet), 0);
  }
  capped(amount) {
    return Math.min(amount, this.maxWin ?? Infinity);
  }
  award(winAmount) {
    this.credits += winAmount;
  }
  listed(bet) {
    return bet;
  }
}

/**
 * By rule and name: the methods that a fault replaces. Each gets the engine, the method that it
 * replaces, and the arguments.
 */
export const FAULTS = {
  'stage-open': {
    'has no ANTE-BET': { stageOpen: (e, right) => e.stage >= 0 && right() },
    'closes before the turn': { stageOpen: (e, right) => e.stage !== 2 && right() },
  },
  'stage-closed': {
    'takes bets at the river': { stageOpen: (e, right) => e.stage === 3 || right() },
    'opens POST-FLOP whatever the settings': { stageOpen: (e, right) => e.stage === 1 || right() },
  },
  'bets-accumulate': {
    "drops an earlier stage's bets at a new bet": {
      keep(e, right, bet) {
        e.bets = e.bets.filter(({ stage }) => stage === e.stage);
        right(bet);
      },
    },
    "replaces a hand's bet": {
      keep(e, right, bet) {
        e.bets = e.bets.filter(({ handIndex }) => handIndex !== bet.handIndex);
        right(bet);
      },
    },
    'clears the bets as each betting stage opens': {
      advance(e, right) {
        right();
        if (e.stage < 3) e.bets = [];
      },
    },
    'takes one bet a stage': {
      bet: (e, right, ...bet) => !e.bets.some(({ stage }) => stage === e.stage) && right(...bet),
    },
    'has room for four bets': { keep: (e, right, bet) => e.bets.length < 4 && right(bet) },
  },
  'stage-recorded': {
    'lists every bet at stage 0': { listed: (_, right, bet) => ({ ...right(bet), stage: 0 }) },
    'lists no stage': { listed: (_, right, bet) => ({ ...right(bet), stage: undefined }) },
    'lists ANTE-BET as PRE-FLOP': {
      listed: (_, right, bet) => ({ ...right(bet), stage: Math.max(0, bet.stage) }),
    },
  },
  'winner-paid': {
    'splits a tie': { payout: (e, right, bet) => Math.round(right(bet) / e.winners().length) },
    'pays the first of tied hands': {
      paidBets: (e, right) =>
        right().filter(({ handIndex }) => !e.winners().slice(1).includes(handIndex)),
    },
    'keeps the stake': { payout: (_, right, bet) => right(bet) - bet.stakeAmount },
    'takes 1% of a win': { payout: (_, right, bet) => right(bet) - Math.floor(right(bet) / 100) },
    'caps a bet at £100': { payout: (_, right, bet) => Math.min(10_000, right(bet)) },
    'caps a round at £100': { winnings: (_, right) => Math.min(10_000, right()) },
    'never pays': { paidBets: () => [] },
  },
  'locked-odds': {
    'pays at the last price offered': {
      paidPrice: (e, _, bet) => [2, 1, 0, -1].map((s) => e.price(bet.handIndex, s)).find(Boolean),
    },
    'pays at the turn price, even none': { paidPrice: (e, _, bet) => e.price(bet.handIndex, 2) },
    'pays at the river price': { paidPrice: (e, _, bet) => e.price(bet.handIndex, 3) },
    'pays at the fair price': {
      paidPrice: (e, right, bet) => e.row(bet.handIndex, bet.stage)?.oddsActual ?? right(bet),
    },
    'reprices standing bets at each stage': {
      advance(e, right) {
        right();
        for (const bet of e.bets) bet.oddsAtBet = e.price(bet.handIndex) || bet.oddsAtBet;
      },
    },
    "pays all of a hand's bets at its latest bet's price": {
      paidPrice: (e, _, bet) => e.on(bet.handIndex).at(-1).oddsAtBet,
    },
  },
  'loser-unpaid': {
    'pays every bet': { paidBets: (e) => e.bets },
    'gives a dead hand its stake back': {
      winnings: (e, right) =>
        right() + total(e.bets.filter((bet) => e.row(bet.handIndex, 2).oddsActual === 0)),
    },
    'pays every bet if one wins': { paidBets: (e, right) => (right().length > 0 ? e.bets : []) },
  },
  credits: {
    'lets a player overdraw': { affords: () => true },
    'refuses the last credits': { affords: (e, _, stake) => stake < e.credits },
    'checks a bet against the opening credits': {
      affords: (e, _, stake) => stake <= e.credits + total(e.bets),
    },
    'never takes the stake': { debit() {} },
    'takes the stake twice': { debit: (_, right, stake) => right(2 * stake) },
    'never credits a win': { award() {} },
    'charges for a refused bet': {
      bet: (e, right, hand, stake) => right(hand, stake) || Boolean(e.debit(stake)),
    },
  },
  'payout-rounding': {
    'rounds in floating point': { rounded: (_, __, b) => Math.round(b.stakeAmount * b.oddsAtBet) },
    'rounds down': { rounded: (_, __, bet) => Math.floor(millionths(bet) / 1e6) },
    'rounds up': { rounded: (_, __, bet) => Math.ceil(millionths(bet) / 1e6) },
    'rounds halves to even': {
      rounded: (_, right, bet) => right(bet) - Number(millionths(bet) % 2e6 === 5e5),
    },
    'does not round': { rounded: (_, __, bet) => millionths(bet) / 1e6 },
    'rounds down to 10p': { rounded: (_, __, bet) => 10 * Math.floor(millionths(bet) / 1e7) },
    'rounds the total': {
      rounded: (_, __, bet) => millionths(bet) / 1e6,
      winnings: (_, right) => halfUp(Math.round(right() * 1e6)),
    },
  },
  'closed-hand': {
    'takes a dead hand': { handOpen: (e, right, h) => right(h) || e.row(h).oddsActual === 0 },
    'takes a hand that cannot lose': {
      handOpen: (e, right, h) => right(h) || e.row(h).statusCantLose,
    },
    'takes a price of 1 or less': {
      handOpen: (e, right, h) => right(h) || e.row(h).oddsActual > 1,
    },
    'closes a hand at 1.2': { handOpen: (e, _, h) => e.stage === 3 || e.price(h) > 1.2 },
  },
  'stake-limit': {
    'has no limit': { withinLimit: () => true },
    'limits each bet': { withinLimit: (e, _, __, stake) => stake <= e.maxStakePerHand },
    'limits each stage': {
      withinLimit: (e, _, hand, stake) =>
        total(e.on(hand).filter(({ stage }) => stage === e.stage)) + stake <= e.maxStakePerHand,
    },
    'limits the table': { withinLimit: (e, _, __, s) => total(e.bets) + s <= e.maxStakePerHand },
    'stops a penny short': { withinLimit: (_, right, hand, stake) => right(hand, stake + 1) },
    'allows a step more': { withinLimit: (e, right, h, stake) => right(h, stake - e.stakeStep) },
  },
  cancel: {
    'ignores a cancel': { cancellable: () => [] },
    "cancels earlier stages' bets": { cancellable: (e, _, hand) => e.on(hand) },
    "cancels every hand's bets": { cancellable: (e) => e.bets.filter((b) => b.stage === e.stage) },
    'cancels the latest bet only': { cancellable: (_, right, hand) => right(hand).slice(-1) },
    'refunds nothing': { refund() {} },
    'refunds twice': { refund: (_, right, bets) => right([...bets, ...bets]) },
    'counts a cancelled bet towards the limit': {
      refund(e, right, bets) {
        e.maxStakePerHand -= total(bets);
        right(bets);
      },
    },
  },
  'bet-valid': {
    'takes a negative stake': { isStake: (_, right, stake) => right(Math.abs(stake)) },
    'takes a stake of zero': { isStake: (_, right, stake) => stake === 0 || right(stake) },
    'takes a fraction of a penny': { isStake: (_, right, stake) => right(Math.floor(stake)) },
    'takes a small stake': { isStake: (e, right, s) => right(s) || (s > 0 && s < e.minStake) },
    'ignores the step': { isStake: (e, _, s) => Number.isInteger(s) && s >= e.minStake },
    "checks only a hand's first stake": { isStake: (e, right, s) => e.bets.length > 0 || right(s) },
    'reads a stake as 32 bits': { bet: (_, right, h, s) => right(h, s > 2 ** 31 ? s | 0 : s) },
    'refuses the minimum': { isStake: (e, right, stake) => stake > e.minStake && right(stake) },
    'takes every other step': { isStake: (e, right, s) => right(s) && s % (2 * e.stakeStep) === 0 },
    'takes a hand before the first': { isHand: (_, right, hand) => hand === -1 || right(hand) },
    'takes a hand after the last': { isHand: (_, right, hand) => right(hand) || right(hand - 1) },
    'drops the fraction of a hand': { bet: (_, right, hand, s) => right(Math.trunc(hand), s) },
  },
  'win-cap': {
    'has no cap': { capped: (_, __, amount) => amount },
    'caps each bet': {
      capped: (e, right) => e.paidBets().reduce((sum, bet) => sum + right(e.payout(bet)), 0),
    },
    'caps each hand': {
      capped: (e, right) =>
        e
          .winners()
          .reduce(
            (sum, hand) => sum + right(e.on(hand).reduce((won, bet) => won + e.payout(bet), 0)),
            0,
          ),
    },
    'caps the profit': {
      capped: (e, right, amount) => Math.min(amount, right(Infinity) + total(e.bets)),
    },
    'caps a penny low': { capped: (_, right, amount) => right(amount + 1) - 1 },
    'caps a penny high': { capped: (_, right, amount) => right(amount - 1) + 1 },
    'voids a round over the cap': { capped: (_, right, due) => (right(due) < due ? 0 : due) },
  },
};

/** As `FAULTS`, but each shows only at an extreme of the 4-hand flop on the ladder. */
export const EXTREME_FAULTS = {
  'winner-paid': {
    'pays at 699 at most': { paidPrice: (_, right, bet) => Math.min(699, right(bet)) },
    'keeps a price in 16 bits': {
      paidPrice: (_, right, bet) => (Math.round(right(bet) * 100) % 2 ** 16) / 100,
    },
    'multiplies thousandths in 32 bits': {
      rounded: (_, __, b) =>
        Math.round(Math.imul(b.stakeAmount, Math.round(b.oddsAtBet * 1000)) / 1000),
    },
    'keeps a win in 23 bits': { winnings: (_, right) => right() % 2 ** 23 },
    'pays a penny less than the largest round': {
      winnings: (_, right) => Math.min(10_499_999, right()),
    },
    'splits a tie of four': {
      payout: (e, right, b) => (e.winners().length === 4 ? Math.round(right(b) / 4) : right(b)),
    },
    'pays three tied hands at most': { winners: (_, right) => right().slice(0, 3) },
    'pays the first 799 bets': {
      paidBets: (e, right) => right().filter((bet) => e.bets.indexOf(bet) < 799),
    },
  },
  'bets-accumulate': {
    'has room for 256 bets': { keep: (e, right, bet) => e.bets.length < 256 && right(bet) },
    'takes 199 bets on a hand': { bet: (e, right, h, s) => e.on(h).length < 199 && right(h, s) },
    'writes bet 513 over the first': {
      keep: (e, right, bet) => right(bet) ?? e.bets.splice(0, e.bets.length - 512),
    },
  },
  credits: {
    'keeps credits in a 32-bit float': {
      award: (e, _, win) => Object.assign(e, { credits: Math.fround(e.credits + win) }),
    },
    'keeps credits as pounds in floating point': {
      award: (e, _, win) => Object.assign(e, { credits: (e.credits / 100 + win / 100) * 100 }),
    },
  },
  'stake-limit': {
    "adds up a hand's last 100 bets": {
      withinLimit: (e, _, h, s) => total(e.on(h).slice(-100)) + s <= e.maxStakePerHand,
    },
  },
  cancel: {
    'cancels 128 bets at most': { cancellable: (_, right, hand) => right(hand).slice(0, 128) },
  },
};

/** An adapter's `play`, with these faults. */
export function engineWith(...faults) {
  return (testCase) => {
    const engine = new Engine(testCase);
    for (const [name, faulty] of faults.flatMap(Object.entries)) {
      const right = engine[name].bind(engine);
      engine[name] = (...args) => faulty(engine, right, ...args);
    }
    const accepted = [];
    for (const { type, handIndex, stakeAmount } of testCase.actions) {
      const answer = engine[type](handIndex, stakeAmount);
      if (type === 'bet') accepted.push(answer);
    }
    const winAmount = engine.capped(engine.winnings());
    engine.award(winAmount);
    const bets = engine.bets.map((bet) => engine.listed(bet));
    return { accepted, winAmount, credits: engine.credits, bets };
  };
}

export const play = engineWith();
