// Judges each rule on its own basis, cell by cell.

import { exactPercent, grouped, percent, pointsDown, pointsUp } from '../../core/format.js';
import { isCounted } from '../../hedgeem/exact/offer.js';
import { type DealtBet, describeBet, type SingleBet } from '../../hedgeem/returns/single-bet.js';
import type { CellResult } from '../../hedgeem/simulate/cell-result.js';
import { STATUS_OF, type Verdict, verdictOf } from '../../stats/checks.js';
import { FEWEST_ROUNDS } from '../../stats/verdict.js';
import type { DealtPool } from '../evidence/together.js';
import { gameOf, type Measurements, type Returns, type StrategyFigures } from '../measurements.js';
import {
  betRangeOf,
  describeRange,
  describeStakes,
  describeTopPrice,
} from '../player-statement.js';
import type { Profile, Rule } from './profile.js';
import { capThatSettles, type TopPrice, topPriceOf } from './top-award.js';

export interface CellRuling {
  cell: number;
  verdict: Verdict;
  /** The return that was set against the minimum. */
  rtp: number | null;
  /** The wager that settles it, with its cards. */
  bet: DealtBet | null;
  reason: string;
  /** Where the rule needs players to be told the odds of the top award. */
  toShow?: TopPrice;
}

export interface Ruling extends Pick<Rule, 'source' | 'basis' | 'minimum'> {
  jurisdiction: string;
  /** If not, its PASS is no evidence, and it is shown as a note. */
  canFail: boolean;
  /** The worst of the cells'. */
  verdict: Verdict;
  cells: CellRuling[];
}

type Judged = Omit<CellRuling, 'cell'>;
type Figures = Omit<Measurements, 'shuffle'>;
/** @param limit The rule's minimum, or the rounds in which its top award must come. */
type Judge = (limit: number, cell: CellResult, measured: Figures) => Judged;

function judged(verdict: Verdict, rtp: number | null, reason: string, bet?: DealtBet): Judged {
  return { verdict, rtp, bet: bet ?? null, reason };
}

const worstOfVerdicts = (verdicts: readonly Verdict[]): Verdict =>
  verdictOf(verdicts.map((verdict) => ({ status: STATUS_OF[verdict] })));

const NO_BETS = judged('INCONCLUSIVE', null, 'No bet was placed, so there is no return to judge.');

/** A true extreme settles a rule either way. It has its cards, if the run dealt one as far out. */
function onTrueExtreme(
  minimum: number,
  which: 'worst' | 'best',
  bet: SingleBet | null,
  dealt: DealtBet | null,
): Judged {
  if (!bet) return NO_BETS;
  const shown = dealt?.rtp === bet.rtp ? dealt : undefined;
  const wager = describeBet(shown ?? bet);
  const reason = `The ${which} wager of any deal, at any permitted stake: ${wager}.`;
  return judged(bet.rtp >= minimum ? 'PASS' : 'FAIL', bet.rtp, reason, shown);
}

/** A bound covers board counts that no cards may produce, so it cannot fail a game by itself. */
const eachWagerAlone: Judge = (minimum, cell) => {
  const { minBetRtp: bound, worstBetDealt: dealt } = cell;
  if (isCounted(cell)) return onTrueExtreme(minimum, 'worst', cell.worstBet, dealt);
  if (bound === null) return NO_BETS;
  if (bound >= minimum) {
    const reason = `No wager returns under ${pointsDown(bound, 2)}%, at ${describeStakes(cell)}.`;
    return judged('PASS', bound, reason);
  }
  if (dealt && dealt.rtp < minimum) {
    return judged('FAIL', dealt.rtp, `The worst wager dealt: ${describeBet(dealt)}.`, dealt);
  }
  const reason =
    `A wager might return as little as ${pointsDown(bound, 2)}%, but none under ` +
    `${exactPercent(minimum)} was dealt.`;
  return judged('INCONCLUSIVE', bound, reason);
};

/** Bets that win together share one cap, so each may return less than it would alone. */
const eachWager: Judge = (minimum, cell, measured) => {
  const alone = eachWagerAlone(minimum, cell, measured);
  const low = betRangeOf([cell])?.low ?? 0;
  if (alone.verdict !== 'PASS' || cell.maxWin === null || low >= minimum) return alone;
  const shared = `Beside others that win with it and share the cap, a wager might return as little as ${pointsDown(low, 2)}%.`;
  return judged('INCONCLUSIVE', low, `${alone.reason} ${shared}`);
};

const bestWager: Judge = (minimum, cell) => {
  const { maxBetRtp: bound, bestBetDealt: dealt } = cell;
  if (isCounted(cell)) return onTrueExtreme(minimum, 'best', cell.bestBet, dealt);
  if (bound === null) return NO_BETS;
  if (dealt && dealt.rtp >= minimum) {
    return judged('PASS', dealt.rtp, `The best wager dealt: ${describeBet(dealt)}.`, dealt);
  }
  if (bound < minimum) {
    return judged('FAIL', bound, `No wager returns over ${pointsUp(bound, 2)}%.`);
  }
  const reason =
    `A wager might return as much as ${percent(bound, 2)}, but none of ` +
    `${exactPercent(minimum)} or more was dealt.`;
  return judged('INCONCLUSIVE', dealt?.rtp ?? null, reason);
};

/** Judges what a strategy returns over all the rounds in which it can bet. */
function onStrategy(strategy: StrategyFigures['strategy']): Judge {
  return (minimum, { cell, confidence }, measured) => {
    const [row] = measured.strategies.filter(
      (row) => row.cell === cell && row.strategy === strategy,
    );
    // The limit on a hand may hide a poor stage, or may stop a good bet: neither must earn a PASS.
    const least = (returns: Returns | null) => returns?.exactRtp ?? returns?.theoreticalLow;
    const isLifted = (least(row.limitLifted) ?? Infinity) < (least(row) ?? 0);
    const figures = (isLifted && row.limitLifted) || row;
    const { exactRtp, theoreticalRtp: rtp, theoreticalLow: low, theoreticalHigh: high } = figures;
    const player = `The ${strategy} strategy${isLifted ? ', with the limit lifted,' : ''}`;
    if (exactRtp) {
      const reason = `${player} returns ${percent(exactRtp, 4)}, over every deal.`;
      return judged(exactRtp >= minimum ? 'PASS' : 'FAIL', exactRtp, reason);
    }
    if (rtp === null || low === null || high === null) return NO_BETS;
    const interval = `${exactPercent(confidence)} interval ${describeRange({ low, high })}`;
    const found = `${player} returns ${percent(rtp)} (${interval})`;
    const doubt = (cause: string): Judged => judged('INCONCLUSIVE', rtp, `${found}, but ${cause}.`);
    if (figures.roundsPlayed < FEWEST_ROUNDS) return doubt('too few rounds had a bet to judge');
    if (!figures.agrees) return doubt('what it was paid does not agree');
    if (low < minimum && high >= minimum) return doubt('that interval holds the minimum');
    return judged(low >= minimum ? 'PASS' : 'FAIL', rtp, `${found}.`);
  };
}

const disclosure: Judge = (_, { cell }, measured) => {
  const game = gameOf(measured, cell);
  const rtp = game.exactRtp ?? game.theoreticalRtp;
  if (rtp === null) return NO_BETS;
  const reason = `The game's RTP is ${percent(rtp, 2)}. Whether players see it was not tested.`;
  return judged('PASS', rtp, reason);
};

function onTopAward(mayBeShown: boolean): Judge {
  return (rounds, { cell }, measured) => {
    const game = gameOf(measured, cell);
    const top = topPriceOf(game);
    const capping = game.payTable ? 'A lower top price' : 'A cap on prices (maxOdds)';
    if (!top) {
      const unknown =
        'The run did not show how often the longest price that a deal might give wins.';
      return judged(
        'INCONCLUSIVE',
        null,
        `${unknown} ${capping} that is often reached would settle it.`,
      );
    }
    const found = describeTopPrice(top);
    if (top.rarest <= rounds) return judged('PASS', null, found);
    if (mayBeShown) {
      const shown =
        'So the line for players gives those odds. Whether players see them was not tested.';
      return { ...judged('PASS', null, `${found} ${shown}`), toShow: top };
    }
    if (!top.isExact) {
      return judged(
        'INCONCLUSIVE',
        null,
        `${found} That is too near the limit for a sample. ${capping} would settle it.`,
      );
    }
    const cap = game.payTable ? '' : ` at ${grouped(capThatSettles(game, rounds))}`;
    const doubt =
      'That is past the limit if a play is a round, and the rule does not say whether it is that or a bet.';
    return judged('INCONCLUSIVE', null, `${found} ${doubt} ${capping}${cap} would settle it.`);
  };
}

/** What a pool's return as dealt says of a rule that fair deals do not fail. */
function onPool(basis: Rule['basis'], minimum: number, { rtp }: DealtPool): [Verdict, string] {
  if (basis === 'top-award-or-shown') {
    return [
      'PASS',
      'The pool’s own odds were not measured, so the line for players says that it may never pay that price.',
    ];
  }
  if (basis === 'top-award' || rtp === null)
    return ['INCONCLUSIVE', 'This was not measured on the pool.'];
  const found = `The pool returns ${percent(rtp, 2)} as dealt, on every open hand`;
  // The best play returns at least that, and the worst wager at most.
  const isBest = basis === 'best-value' || basis === 'best-wager';
  const isSettled = rtp >= minimum ? basis !== 'each-wager' : !isBest;
  if (!isSettled) return ['INCONCLUSIVE', `${found}, which does not settle this rule.`];
  return [rtp >= minimum ? 'PASS' : 'FAIL', `${found}.`];
}

function withPool({ toShow, ...fair }: Judged, { basis, minimum }: Rule, pool: DealtPool): Judged {
  const [verdict, finding] = onPool(basis, minimum ?? 0, pool);
  const said = toShow ? describeTopPrice(toShow) : fair.reason;
  const reason = `On fair deals, ${said[0].toLowerCase()}${said.slice(1)} ${finding}`;
  return { ...fair, verdict: worstOfVerdicts([fair.verdict, verdict]), reason };
}

interface Basis {
  judge: Judge;
  /** What the minimum applies to. */
  scope: string;
  /** How it is judged, for the certificate's reader. */
  method: string;
}

const onInterval = (player: string): string =>
  `At each stage the player backs ${player}. An exact RTP settles it. Otherwise it passes if the ` +
  'theoretical interval meets the minimum, and fails if it lies wholly under it. Where the limit on a hand stops some bets, the ' +
  'lower of the returns with and without that limit is judged.';

const ON_TOP_PRICE =
  'It passes if the longest price wins at least that often, counted over every deal. For five or six ' +
  'hands, the run must have met that price, and find it a hundred times as common as is needed.';

export const JUDGING: Record<Rule['basis'], Basis> = {
  'each-wager': {
    judge: eachWager,
    scope: 'on each wager',
    method:
      'For up to four hands, the worst bet of any deal at any permitted stake settles it. For ' +
      'more, it passes if a lower bound meets the minimum, and fails only on a bet that was dealt.',
  },
  'best-value': {
    judge: onStrategy('best-value'),
    scope: 'under the best-value strategy',
    method: onInterval('the open hand with the highest expected return'),
  },
  'best-wager': {
    judge: bestWager,
    scope: 'on the one best wager',
    method:
      'It passes if one bet meets the minimum, however seldom it is on offer. For up to four ' +
      'hands, the best bet of any deal settles it. For more, it passes only on a bet that was ' +
      'dealt, and fails if an upper bound is under the minimum.',
  },
  average: {
    judge: onStrategy('random'),
    scope: 'on average',
    method: onInterval('one open hand at random'),
  },
  disclosure: {
    judge: disclosure,
    scope: 'RTP must be disclosed',
    method: 'No figure can fail this rule, so it is a note. Page one has a line for players.',
  },
  'top-award': {
    judge: onTopAward(false),
    scope: '',
    method: `${ON_TOP_PRICE} A rarer one is inconclusive, since a bet at it, once offered, has far shorter odds.`,
  },
  'top-award-or-shown': {
    judge: onTopAward(true),
    scope: ', or its odds shown',
    method: `${ON_TOP_PRICE} The odds of a rarer one go into the line for players, and the rule is then a note.`,
  },
};

/** One ruling for each rule of each profile, in order. */
export function judgeRules(
  profiles: readonly Profile[],
  measured: Figures,
  pool: DealtPool | null = null,
): Ruling[] {
  return profiles.flatMap(({ name, rules }) =>
    rules.map((rule) => {
      const { source, basis, minimum, oneIn } = rule;
      const cells = measured.cells.map((cell) => {
        const fair = JUDGING[basis].judge(minimum ?? oneIn ?? 0, cell, measured);
        return { cell: cell.cell, ...(pool ? withPool(fair, rule, pool) : fair) };
      });
      const verdict = worstOfVerdicts(cells.map((ruling) => ruling.verdict));
      const isShown =
        basis === 'top-award-or-shown' && (pool !== null || cells.some(({ toShow }) => toShow));
      const canFail = basis !== 'disclosure' && !isShown;
      return { jurisdiction: name, source, basis, minimum, canFail, verdict, cells };
    }),
  );
}

/** The rarest top price whose odds a rule needs players to be told. */
export function oddsToShow(rulings: readonly Ruling[]): TopPrice | undefined {
  const all = rulings.flatMap(({ cells }) => cells.flatMap(({ toShow }) => toShow ?? []));
  return all.toSorted((a, b) => b.oneInRounds - a.oneInRounds)[0];
}

/** The cell that decides a ruling: of those with its verdict, one with odds to show, or that returns least. */
export function decidingCell({ verdict, cells }: Ruling): CellRuling {
  const rank = ({ toShow, rtp }: CellRuling): number => (toShow ? -1 : (rtp ?? 0));
  return cells
    .filter((cell) => cell.verdict === verdict)
    .reduce((lowest, cell) => (rank(cell) < rank(lowest) ? cell : lowest));
}

/** Such as `at least 75% on each wager`. */
export function describeRule({ basis, minimum, oneIn }: Rule): string {
  const { scope } = JUDGING[basis];
  if (oneIn) return `the top award at least once in ${grouped(oneIn)} rounds${scope}`;
  return minimum === null ? scope : `at least ${exactPercent(minimum)} ${scope}`;
}
