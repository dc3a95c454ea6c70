// What the terminal, the PAR sheet and the certificate say alike about a simulated cell.

import {
  counted,
  exactPercent,
  grouped,
  percent,
  percentOrDash,
  points,
  pointsDown,
  pointsUp,
  pounds,
  targetBand,
} from '../../core/format.js';
import {
  type Blocks,
  type Column,
  column,
  type Fact,
  figure,
  table,
  verdictWord,
} from '../../render/blocks.js';
import { withInterval } from '../../render/verdicts.js';
import { AGREEMENT_Z } from '../../stats/agreement.js';
import { FEWEST_ROUNDS } from '../../stats/verdict.js';
import type { Volatility } from '../../stats/volatility.js';
import { isCounted } from '../exact/offer.js';
import type { TableHash } from '../exact/tables.js';
import { describeWhySampled } from '../exact/theory.js';
import { EDGE_PARTS } from '../returns/house-edge.js';
import { type DealtBet, describeBet, type SingleBet } from '../returns/single-bet.js';
import { describeTopAward } from '../returns/wording.js';
import { describeStrategy } from '../rules/strategy.js';
import { LABELS } from '../settings/labels.js';
import { bestKnown, type CellResult, type PlayedCell, type StageResult } from './cell-result.js';
import { FEWEST_ROUNDS_TO_PASS, MOST_AGREEMENT_ERROR } from './judgement.js';

export const RULES: readonly string[] = [
  'Each round uses one 52-card deck, shuffled afresh, with no burn cards. Each hand gets two cards ' +
    'face up, and five board cards follow. The player bets on which hand will be best at the river.',
  'Bets are taken at the enabled stages: ANTE-BET (no cards seen), PRE-FLOP (the hands), POST-FLOP ' +
    '(three board cards) and TURN (four). There is no betting at the river.',
  'A hand’s chance p is the share of the remaining boards on which it wins or ties; at ANTE-BET it ' +
    'comes from a table. Its price is (1 − margin) / p, capped if there is a cap, and then rounded; ' +
    'or, if the game has a pay table, the price listed there, and none if none is.',
  'A hand takes no bets if it cannot win, cannot lose, or has a price of 1 or less. Stakes are ' +
    'whole pence, and those on one hand may not pass the largest permitted stake over a round.',
  'Every hand that ties for best wins. Each bet on it pays stake × price, which includes the ' +
    'stake, rounded half up to a penny. There are no jackpots or bonus rounds.',
];

export const METHOD: readonly string[] = [
  'Exact RTP is the expected payout over the stakes, taken over every possible deal. It comes from ' +
    'tables of how often a hand has each number of winning boards, and needs at most four hands, a ' +
    'strategy that looks at each hand alone, and stakes that stay within the limit on a hand.',
  'Theoretical RTP is the same for the bets that the run placed. Observed RTP is what they won when ' +
    'the river was dealt.',
  'For each round, S is the total stake, W the total payout, and T the sum over its bets of ' +
    'p × the payout on a win. Theoretical RTP is ΣT / ΣS and observed RTP is ΣW / ΣS. Intervals ' +
    'come from per-round totals by the delta method, since the bets of a round share a board.',
  'The two agree when |Σ(W − T)| is at most z × its standard error + z² × M / 3, where z is ' +
    `${AGREEMENT_Z} and M is the largest payout that a placed bet could have won.`,
  'The target is passed when the theoretical interval lies wholly inside it, the two figures ' +
    `agree, their gap has a standard error of at most ${points(MOST_AGREEMENT_ERROR, 1)} points, ` +
    `and at least ${FEWEST_ROUNDS_TO_PASS} rounds had a bet. ` +
    'It is failed when the interval lies wholly outside, or they do not agree. Anything else is ' +
    `inconclusive, and so is an interval from under ${FEWEST_ROUNDS} played rounds.`,
  'Where there is an exact RTP, it is judged in place of the interval. The run then also fails if ' +
    'its theoretical RTP or mean stake is further from the exact figure than chance explains 99,999 ' +
    'times in 100,000, by the empirical Bernstein bound.',
  'A bet on offer fails if, at any permitted stake, it returns over the highest return, which is ' +
    '100% unless it was lifted, or under any lowest. A PASS also needs a bet at each enabled stage.',
];

/** The true extreme, or else a bound that no cards may reach; and the nearest that was dealt. */
function describeExtreme(bet: SingleBet | null, isTrue: boolean, dealt: DealtBet | null): string {
  const isDealt = dealt && dealt.stage === bet?.stage && dealt.count === bet.count;
  if (!bet || isDealt || dealt?.rtp === bet.rtp) return describeBet(dealt);
  const doubt = isTrue ? '' : ', if any cards give that count';
  return `${describeBet(bet)}${doubt}. Of those dealt: ${describeBet(dealt)}`;
}

type Figures<Kind extends string> = Record<`${Kind}${'Rtp' | 'High'}`, number | null>;

const THEORETICAL_COLUMN: Column<Figures<'theoretical'>> = figure('Theoretical', (cell) =>
  withInterval(cell.theoreticalRtp, cell.theoreticalHigh, 3),
);

const EXACT_COLUMN: Column<{ exactRtp: number | null }> = figure('Exact', ({ exactRtp }) =>
  percentOrDash(exactRtp, 4),
);

/** The exact RTP first, if any of the rows has one, and then the sampled theoretical RTP. */
export function rtpColumns(
  rows: readonly { exactRtp: number | null }[],
): Column<Figures<'theoretical'> & { exactRtp: number | null }>[] {
  const hasExact = rows.some(({ exactRtp }) => exactRtp !== null);
  return hasExact ? [EXACT_COLUMN, THEORETICAL_COLUMN] : [THEORETICAL_COLUMN];
}

export const OBSERVED_COLUMN: Column<Figures<'observed'>> = figure('Observed', (cell) =>
  withInterval(cell.observedRtp, cell.observedHigh, 2),
);

export function stageTable({ stages }: CellResult): Blocks {
  return table<StageResult>(
    [
      column('Stage', ({ stage }) => stage),
      figure('Bets', ({ bets }) => grouped(bets)),
      ...(stages.some(({ exactRtp }) => exactRtp !== null) ? [EXACT_COLUMN] : []),
      figure('Theoretical', ({ theoreticalRtp }) => percentOrDash(theoreticalRtp)),
      figure('Observed', ({ observedRtp }) => percentOrDash(observedRtp, 2)),
    ],
    stages,
  );
}

/** Each part of the house edge and then their sum, in points of RTP. */
export const EDGE_COLUMNS: readonly Column<PlayedCell>[] = [
  ...EDGE_PARTS.map(({ key, name }) =>
    figure<PlayedCell>(name[0].toUpperCase() + name.slice(1), (cell) =>
      points(bestKnown(cell).houseEdge[key]),
    ),
  ),
  figure('In all', (cell) => points(1 - bestKnown(cell).rtp)),
];

/** Where the observed RTP is likely to lie after so many played rounds, in per cent. */
export function describeLikelyRange(
  { low, high }: Volatility['ranges'][number],
  decimals: number,
): string {
  return `${points(Math.max(0, low), decimals)}–${points(high, decimals)}`;
}

export function explainVolatility({ z, confidence }: Volatility): string {
  return (
    `The volatility index is z × the standard deviation, with z = ${z.toFixed(3)} for ` +
    `${exactPercent(confidence)} confidence. After n played rounds the observed RTP, in per cent, ` +
    'lies within RTP ± index / √n about that often. This is the normal approximation, which is ' +
    'rough until the longest prices have had time to win.'
  );
}

/** What a cell's row in a table of verdicts leaves out. */
export function playFacts(cell: PlayedCell): Fact[] {
  const { index, confidence } = cell.volatility;
  const { worstBet, bestBet } = cell;
  const rounds = `${grouped(cell.roundsPlayed)} of ${counted(cell.rounds, 'round')}`;
  const money = `${pounds(BigInt(cell.totalStaked))} staked, ${pounds(BigInt(cell.totalPaid))} paid`;
  return [
    ['Play', `${counted(cell.bets, 'bet')} in ${rounds}; ${money}`],
    ['Hit frequency', `${percent(cell.hitFrequency, 2)} of played rounds paid something`],
    [
      'Volatility',
      `standard deviation ${cell.stdDev.toFixed(4)} mean stakes for one played round; ` +
        `index ${index.toFixed(4)} at ${exactPercent(confidence)}`,
    ],
    ['Top award', describeTopAward(cell.topAward, cell.exact !== null)],
    ['Worst bet', describeExtreme(worstBet, isCounted(cell), cell.worstBetDealt)],
    ['Best bet', describeExtreme(bestBet, isCounted(cell), cell.bestBetDealt)],
  ];
}

function exactFact({ exactRtp, exact, whySampled }: PlayedCell): Fact | false {
  if (whySampled) return ['Exact RTP', `none, as ${describeWhySampled(whySampled)}`];
  return !!exact && ['Exact RTP', `${percent(exactRtp as number, 7)}, or ${exact.fraction}`];
}

/** A mathematician's summary of one cell. */
export function keyFigures(cell: PlayedCell): (Fact | false)[] {
  const { strategy, agreement } = cell;
  const rtp = (kind: 'theoretical' | 'observed'): string =>
    `${percent(cell[`${kind}Rtp`])} (${exactPercent(cell.confidence)} interval ` +
    `${pointsDown(cell[`${kind}Low`])}% to ${pointsUp(cell[`${kind}High`])}%)`;
  // A strategy's name says nothing of what it does.
  const isNamed = typeof strategy !== 'string' && strategy.name !== undefined;
  return [
    isNamed && ['Strategy', describeStrategy({ ...strategy, name: undefined })],
    ['Permitted stakes', LABELS.minStake.value(cell)],
    ['Target', [`${targetBand(cell)}: `, verdictWord(cell.verdict)]],
    exactFact(cell),
    ['Theoretical RTP', rtp('theoretical')],
    ['Observed RTP', rtp('observed')],
    [
      'Agreement',
      `observed less theoretical is ${points(agreement.difference)} points; ` +
        `a gap of over ${points(agreement.limit)} fails`,
    ],
    ...playFacts(cell),
  ];
}

export function volatilityTable({ volatility }: PlayedCell): Blocks {
  return table<Volatility['ranges'][number]>(
    [
      figure('Played rounds', ({ rounds }) => grouped(rounds)),
      figure('Observed RTP, in per cent', (range) => describeLikelyRange(range, 2)),
    ],
    volatility.ranges,
  );
}

export function houseEdgeTable(cell: PlayedCell): Blocks {
  return table<Column<PlayedCell>>(
    [
      column('Kept through', ({ title }) => title),
      figure('Points of RTP', ({ value }) => value(cell, 0)),
    ],
    EDGE_COLUMNS,
  );
}

/** The exact tables that the cells' figures rest on. */
export function tableHashes(cells: readonly CellResult[]): Blocks {
  const tables = cells.flatMap((cell) => cell.tables);
  return table<TableHash>(
    [
      column('Exact table', ({ hands, stage }) => `${hands} hands, ${stage}`),
      column('SHA-256', ({ sha256 }) => sha256),
    ],
    [...new Map(tables.map((each) => [each.sha256, each])).values()],
  );
}
