import { Rational } from '../../core/rational.js';
import { quote } from '../../core/text.js';
import type { Price } from '../../files/odds-notation.js';
import { detached } from '../../files/rows.js';
import { ANTE_TABLE } from '../../hedgeem/rules/ante-table.js';
import { type Limits, limitsOf, stakeFault } from '../../hedgeem/rules/limits.js';
import { expectedPayout, payoutOf, quoteOf } from '../../hedgeem/rules/payout.js';
import type { Pricing } from '../../hedgeem/rules/pricing.js';
import { GameRules, type StageRules } from '../../hedgeem/rules/stage-rules.js';
import { BETTING_STAGES, type BettingStage, type Stage } from '../../hedgeem/rules/stages.js';
import { BOARD_SIZE } from '../../poker/cards/notation.js';
import { MAX_HANDS, MIN_HANDS } from '../../poker/equity/kernel.js';
import type { Deal } from '../deal.js';
import { Findings } from '../findings.js';
import { isPrice, mayBeUnrounded, PRICE_DECIMALS } from '../pricers.js';
import {
  closedHand,
  impossible,
  likelyCause,
  money,
  noSuchHand,
  oddsFault,
  payoutFault,
  shown,
} from './bet-faults.js';
import type { BetIds } from './bet-ids.js';
import type { BetLog } from './bet-log.js';
import { betValue } from './chosen-deals.js';
import { type ChanceRange, chancesAtMargin, chancesOnOffer } from './implied-chances.js';
import { LazyMap } from './lazy-map.js';
import type { Fault, FaultName, Finding } from './log-audit.js';
import type { LoggedBet } from './logged-bets.js';
import { type LoggedRound, RoundCards } from './logged-round.js';
import type { Pool } from './pool.js';
import { RoundTotal } from './round-total.js';
import type { Expectation } from './sums.js';

/** The game that a log is held to. A limit or number of hands that is left out is not checked. */
export interface AuditedGame {
  pricing: Pricing;
  limits: Partial<Limits>;
  stages: readonly BettingStage[];
  hands: number | undefined;
  pool: Pool | undefined;
  /** How much is known of the prices, from which a log without cards takes its chances. */
  knownPricing: 'whole' | 'margin' | 'none';
}

const UNKNOWN: Expectation = {
  payoutIfWon: 0,
  expected: 0,
  chance: 0,
  chanceError: 0,
  anteError: 0,
  won: false,
  handBit: 0,
};
const NOT_IN_POOL: Finding = { fault: 'not-in-pool', detail: 'the pool has no such deal' };
const HAND_COUNTS = Array.from({ length: MAX_HANDS - MIN_HANDS + 1 }, (_, at) => MIN_HANDS + at);
/** Past this a logged price is nonsense, and would swamp every sum that it entered. */
const LONGEST_PRICE = 1e7;

export type FaultNotes = Pick<BetJudge, 'note' | 'isRepeat'>;

/** Re-prices and re-settles bets. Each gets only its first fault. */
export class BetJudge {
  readonly faults: Findings<Fault>;
  readonly faultCounts: Partial<Record<FaultName, number>> = {};
  private readonly rules: GameRules;
  private readonly limits: Limits;
  /** By stage, which the log may not give. */
  private readonly chances = new LazyMap((known: Stage | undefined) => {
    const { stages, hands, pricing, knownPricing } = this.game;
    if (knownPricing === 'margin' && typeof pricing.houseMargin === 'number')
      return chancesAtMargin(pricing.houseMargin);
    const candidates = (known ? [known] : stages).flatMap((stage) =>
      (hands ? [hands] : HAND_COUNTS).map((count) => this.rules.at(stage, count)),
    );
    return chancesOnOffer(candidates);
  });

  /** @param oddsDecimals To which the log writes an unrounded price. */
  constructor(
    readonly game: AuditedGame,
    private readonly oddsDecimals: number,
    private readonly log: Pick<BetLog, 'placeOf' | 'lineText'>,
    private readonly ids: BetIds,
    mostFindings?: number,
  ) {
    ids.clear();
    this.rules = new GameRules(game.pricing);
    this.limits = limitsOf(game.limits);
    this.faults = new Findings(mostFindings);
  }

  /**
   * Notes any fault, and gives what the bet was expected to pay. Gives nothing for a bet that had
   * no price, or that waits for its round's total.
   * @param counted The boards that its hand wins or ties, if they are already counted.
   */
  judge(bet: LoggedBet, round: LoggedRound, counted?: number): Expectation | undefined {
    const { deal, handIndex, stake, odds } = bet;
    if (stake < 0)
      return this.note(bet.line, {
        fault: 'bad-stake',
        detail: `a stake of ${money(stake, bet)} is negative`,
      });
    if (!deal) return this.judgeWithoutCards(bet, round);
    const unpriced = this.cardsFault(bet, deal, round) ?? this.stageFault(bet);
    if (unpriced) return this.note(bet.line, unpriced);

    const stage = bet.stage as BettingStage;
    const cards = round.cards as RoundCards;
    const count = counted ?? cards.count(stage, handIndex);
    const rules = this.rules.at(stage, deal.hands);
    if (!rules.isOpen(count)) return this.note(bet.line, closedHand(bet, count, rules));

    const won = cards.won(handIndex);
    const hasWrongOdds = odds && !this.isPrice(odds, rules, count);
    const wrongOdds = hasWrongOdds ? oddsFault(odds, count, rules) : undefined;
    const payoutIfWon = wrongOdds ? payoutAtLoggedOdds(bet) : rules.payout(count, stake);
    const expectation = {
      payoutIfWon,
      expected: expectedPayout(count, rules.boards, payoutIfWon),
      chance: count / rules.boards,
      chanceError: 0,
      anteError: stage === 'ANTE-BET' ? ANTE_TABLE[deal.hands].standardError * payoutIfWon : 0,
      won,
      handBit: handBit(bet),
    };
    cards.noteBet(stake, betValue(rules, count), expectation.handBit);
    const badStake = this.badStake(bet, round);
    const earlier = (cards.poolPlace === -1 ? NOT_IN_POOL : badStake) ?? wrongOdds;
    const fault = payoutFault(bet, won, payoutIfWon, rules, count);
    return this.settle(bet, round, expectation, won ? payoutIfWon : 0, earlier, fault);
  }

  /**
   * @param earlier A fault that outranks any in the payout, such as a bad stake or wrong odds.
   * @param fault What is wrong with the payout, if the bet is judged apart from its round.
   */
  private settle(
    bet: LoggedBet,
    round: LoggedRound,
    expectation: Expectation,
    due: number,
    earlier: Finding | undefined,
    fault: Finding | undefined,
  ): Expectation | undefined {
    // Under a cap the round is judged as a whole, but a paid loser is a fault whatever the cap cut.
    if (!bet.sharesPayout && (this.limits.maxWin === null || fault?.fault === 'loser-paid')) {
      this.note(bet.line, earlier ?? fault);
      return expectation;
    }
    this.note(bet.line, earlier);
    round.total ??= new RoundTotal(this.limits);
    const waits = round.total.add({ bet, expectation, due, fault: earlier ? undefined : fault });
    return waits ? undefined : expectation;
  }

  /** Remembers an id, and notes the fault if it came before. */
  isRepeat(id: string, line: number, name?: string): boolean {
    const firstLine = this.ids.remember(id, line);
    if (!firstLine) return false;
    const detail = `${name ?? `bet ${quote(id)}`} is also on ${this.log.lineText(firstLine, line)}`;
    this.note(line, { fault: 'repeated-bet', detail });
    return true;
  }

  /** @param id The row's bet id. If it is a repeat, that is noted in place of `found`. */
  note(line: number, found: Finding | undefined, id?: string): undefined {
    if ((id && this.isRepeat(id, line)) || !found) return;
    this.faultCounts[found.fault] = (this.faultCounts[found.fault] ?? 0) + 1;
    // A detail may hold a slice of the file, and so keep a whole chunk of it in memory.
    this.faults.add(line, () => {
      const place = this.log.placeOf(line);
      return {
        file: place.file,
        line: place.line,
        fault: found.fault,
        detail: detached(found.detail),
      };
    });
  }

  /** Nobody knows who won, but a payout must still be nothing or the stake at the odds. */
  private judgeWithoutCards(bet: LoggedBet, round: LoggedRound): Expectation | undefined {
    const { stage, handIndex, odds, payout } = bet;
    const { hands, knownPricing } = this.game;
    const closed = stage && this.stageFault(bet);
    const isPriced = odds && knownPricing !== 'none';
    const range = isPriced && !closed && this.chances.at(stage)(odds);
    let found = hands && handIndex >= hands ? noSuchHand(bet, hands) : closed;
    found ??= this.badStake(bet, round);
    if (isPriced && !range)
      found ??= { fault: 'wrong-odds', detail: `odds ${shown(odds)}, which the game never offers` };
    // American odds are rounded, so the bet is paid from the game's price.
    if (range && odds) bet.odds = exactPrice(odds, range.odds);
    const fault = bet.sharesPayout ? undefined : this.loggedOddsFault(bet);
    if (isPriced && !range) return this.note(bet.line, found);
    const expectation = range ? impliedExpectation(bet, range) : UNKNOWN;
    const due = fault ? payoutAtLoggedOdds(bet) : payout;
    return this.settle(bet, round, expectation, due, found, fault);
  }

  /** The round's first possible cards become its own, which its other rows must repeat. */
  private cardsFault(bet: LoggedBet, deal: Deal, round: LoggedRound): Finding | undefined {
    const { hands = deal.hands } = this.game;
    if (deal.boardCards !== BOARD_SIZE)
      return impossible(`settling takes 5 board cards, not ${deal.boardCards}`);
    if (deal.problem) return impossible(deal.problem);
    if (deal.hands !== hands)
      return impossible(`${deal.hands} hands were dealt, and the game has ${hands}`);
    round.cards ??= new RoundCards(deal, bet.line, this.game.pool?.placeOf(deal));
    if (!round.cards.matches(deal))
      return impossible(
        `the same round has other cards on ${this.log.lineText(round.cards.line, bet.line)}`,
      );
    return bet.handIndex >= 0 && bet.handIndex < hands ? undefined : noSuchHand(bet, hands);
  }

  private stageFault({ stage }: LoggedBet): Finding | undefined {
    if (this.game.stages.includes(stage as BettingStage)) return undefined;
    return { fault: 'closed-stage', detail: `${stage} takes no bets` };
  }

  private badStake(bet: LoggedBet, round: LoggedRound): Finding | undefined {
    const hand = bet.handIndex >= 0 ? bet.handIndex : bet.handName;
    const onHand = round.stakedByHand?.get(hand) ?? 0;
    if (this.game.limits.maxStakePerHand && hand !== '') {
      round.stakedByHand ??= new Map();
      round.stakedByHand.set(hand, onHand + bet.stake);
    }
    const broken = stakeFault(this.limits, bet.stake, onHand);
    if (!broken) return undefined;
    const { minStake, stakeStep, maxStakePerHand } = this.limits;
    let why = `is off the steps of ${money(stakeStep, bet)} from ${money(minStake, bet)}`;
    if (broken === 'under-minimum' && this.game.limits.minStake) {
      why = `is under the minimum of ${money(minStake, bet)}`;
    } else if (broken === 'over-limit') {
      const total = onHand > 0 ? `takes hand ${hand} to ${money(onHand + bet.stake, bet)},` : 'is';
      why = `${total} past the limit of ${money(maxStakePerHand, bet)} a hand`;
    }
    return { fault: 'bad-stake', detail: `a stake of ${money(bet.stake, bet)} ${why}` };
  }

  private loggedOddsFault(bet: LoggedBet): Finding | undefined {
    const { stake, odds, payout } = bet;
    if (!odds || payout === 0) return undefined;
    const due = payoutAtLoggedOdds(bet);
    const { written } = odds;
    if (written && payout >= stake * written.low - 0.5 && payout <= stake * written.high + 0.5)
      return undefined;
    // An unrounded price has lost its last digits to printing.
    const printingError = 0.5 * stake * 10 ** -this.decimals(odds);
    const isNear = Math.abs(payout - stake * odds.value) <= 0.5 + printingError;
    if (payout === due || (isNear && !written && mayBeUnrounded(this.game.pricing, bet.stage)))
      return undefined;
    const detail = `paid ${money(payout, bet)}, expected ${money(due, bet)} or nothing${likelyCause(bet, odds.value, due)}`;
    return { fault: 'wrong-payout', detail };
  }

  private isPrice(odds: Price, rules: StageRules, count: number): boolean {
    const { value, written } = odds;
    if (!written) return isPrice(rules, count, value, this.decimals(odds));
    return rules.odds(count) >= written.low && rules.odds(count) <= written.high;
  }

  private decimals(odds: Price): number {
    return Math.max(this.oddsDecimals, odds.decimals);
  }
}

function exactPrice(logged: Price, ofGame: number | undefined): Price {
  const { written } = logged;
  const isSame = written && ofGame && ofGame >= written.low && ofGame <= written.high;
  return isSame ? { value: ofGame, decimals: PRICE_DECIMALS, percent: false } : logged;
}

function impliedExpectation(bet: LoggedBet, { low, high }: ChanceRange): Expectation {
  const chanceError = (high - low) / 2;
  const chance = low + chanceError;
  const payoutIfWon = payoutAtLoggedOdds(bet);
  return {
    payoutIfWon,
    expected: expectedPayout(chance, 1, payoutIfWon),
    chance,
    chanceError,
    anteError: 0,
    won: bet.payout > 0,
    handBit: handBit(bet),
  };
}

function handBit({ stage, handIndex }: LoggedBet): number {
  if (!stage || handIndex < 0 || handIndex >= MAX_HANDS) return 0;
  return 1 << (BETTING_STAGES.indexOf(stage as BettingStage) * MAX_HANDS + handIndex);
}

function payoutAtLoggedOdds({ stake, odds }: LoggedBet): number {
  return payoutOf(
    stake,
    quoteOf(Rational.from(Math.min(LONGEST_PRICE, Math.max(0, odds?.value ?? 0)))),
  );
}
