// What the terminal, the PAR sheet and the certificate say alike about a simulated cell.

import {
  counted,
  exactPercent,
  grouped,
  percent,
  percentOrDash,
  points,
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
import { AGREEMENT_Z } from '../../stats/agreement.js';
import { FEWEST_ROUNDS } from '../../stats/verdict.js';
import { isCounted } from '../exact/offer.js';
import type { TableHash } from '../exact/tables.js';
import { describeWhySampled } from '../exact/theory.js';
import { describeEdge, EDGE_PARTS } from '../returns/house-edge.js';
import { decimalsEarned, sampledPercent } from '../returns/sampled-figures.js';
import { type DealtBet, describeBet, type SingleBet } from '../returns/single-bet.js';
import { awardFacts } from '../returns/wording.js';
import { describeStrategy } from '../rules/strategy.js';
import { LABELS } from '../settings/labels.js';
import { bestKnown, type CellResult, type PlayedCell, type StageResult } from './cell-result.js';
import { FEWEST_ROUNDS_TO_PASS, MOST_AGREEMENT_ERROR } from './judgement.js';
import { roundFacts } from './risk-view.js';

export const RULES: readonly string[] = [
  'Each round uses one 52-card deck, shuffled afresh, with no burn cards. Each hand gets two cards ' +
    'face up, and five board cards follow. The player bets on which hand will be best at the river.',
  'Bets are taken at the enabled stages: ANTE-BET (no cards seen), PRE-FLOP (the hands), POST-FLOP ' +
    '(three board cards) and TURN (four). There is no betting at the river.',
  'A hand’s chance p is the share of the remaining boards on which it wins or ties; at ANTE-BET it ' +
    'comes from a table. Its price is (1 − margin) / p, held to any odds cap, and then rounded; ' +
    'or, if the game has a pay table, the price listed there, and none if none is.',
  'A hand takes no bets if it cannot win, cannot lose, or has a price of 1 or less. Stakes are ' +
    'whole pence, and those on one hand may not pass the largest permitted stake over a round.',
  'Every hand that ties for best wins. Each bet on it pays stake × price, which includes the ' +
    'stake, rounded half up to a penny. ' +
    'If the game caps wins, a round pays no more than the cap over all its bets, and the rest is ' +
    'forfeited. There are no jackpots or bonus rounds.',
];

export const METHOD: readonly string[] = [
  'Exact RTP is the expected payout over the stakes, taken over every possible deal. It comes from ' +
    'tables of how often a hand has each number of winning boards, and needs at most four hands, a ' +
    'strategy that looks at each hand alone, stakes that stay within the limit on a hand, and wins ' +
    'that cannot reach a cap.',
  'Theoretical RTP is the same for the bets that the run placed. Observed RTP is what they won when ' +
    'the river was dealt.',
  'For each round, S is the total stake, W the total payout, and T the sum over its bets of ' +
    'p × the payout on a win. What a round forfeits to a cap is taken from both W and T. ' +
    'Theoretical RTP is ΣT / ΣS and observed RTP is ΣW / ΣS. Intervals ' +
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

export const THEORETICAL_COLUMN: Column<Figures<'theoretical'>> = figure('Theoretical', (cell) =>
  sampledPercent(cell.theoreticalRtp, cell.theoreticalHigh, 3),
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
  sampledPercent(cell.observedRtp, cell.observedHigh, 2),
);

/** A stage has no interval of its own, so its sampled RTP shows one decimal fewer than the cell's. */
export function stageTable({
  stages,
  maxWin,
  theoreticalRtp,
  theoreticalHigh,
}: PlayedCell): Blocks {
  const decimals = decimalsEarned(1000 * (theoreticalHigh - theoreticalRtp), 2);
  const rtpOf = (stage: StageResult): string =>
    stage.exactRtp === null
      ? percentOrDash(stage.theoreticalRtp, decimals)
      : percent(stage.exactRtp, 4);
  const basis = ({ exactRtp, bets }: StageResult): string =>
    exactRtp !== null ? 'exact' : bets > 0 ? `sampled, from ${counted(bets, 'bet')}` : 'no bet';
  return table<StageResult>(
    [
      column('Stage', ({ stage }) => stage),
      figure(maxWin === null ? 'RTP' : 'RTP before the cap', rtpOf),
      column('Basis', basis),
    ],
    stages,
  );
}

/** The decimals of a point that the cell's RTP, and so each part of its house edge, earns. */
export function edgeDecimals({ exact, theoreticalRtp, theoreticalHigh }: PlayedCell): number {
  return exact ? 3 : decimalsEarned(100 * (theoreticalHigh - theoreticalRtp), 3);
}

export function describeHouseEdge(cell: PlayedCell): string {
  const { rtp, houseEdge } = bestKnown(cell);
  return describeEdge(rtp, houseEdge, cell.payTable !== null, edgeDecimals(cell));
}

/** Each part of the house edge that these cells can have, and then their sum, in points of RTP. */
export function edgeColumns(cells: readonly PlayedCell[]): Column<PlayedCell>[] {
  const isCapped = cells.some(({ maxWin }) => maxWin !== null);
  return [
    ...EDGE_PARTS.filter(({ key }) => isCapped || key !== 'winCap').map(({ key, name }) =>
      figure<PlayedCell>(name[0].toUpperCase() + name.slice(1), (cell) =>
        points(bestKnown(cell).houseEdge[key], edgeDecimals(cell)),
      ),
    ),
    figure('In all', (cell) => points(1 - bestKnown(cell).rtp, edgeDecimals(cell))),
  ];
}

export function houseEdgeTable(cell: PlayedCell): Blocks {
  return table<Column<PlayedCell>>(
    [
      column('Kept through', ({ title }) => title),
      figure('Points of RTP', ({ value }) => value(cell, 0)),
    ],
    edgeColumns([cell]),
  );
}

export function playFact(cell: PlayedCell): Fact {
  const [staked, paid, forfeited] = [cell.totalStaked, cell.totalPaid, cell.totalForfeited].map(
    (pence) => pounds(BigInt(pence)),
  );
  const rounds = `${grouped(cell.roundsPlayed)} of ${counted(cell.rounds, 'round')}`;
  const cut = cell.maxWin === null ? '' : `, ${forfeited} forfeited`;
  return [
    'Play',
    `${counted(cell.bets, 'bet')} in ${rounds}; ${staked} staked, ${paid} paid${cut}`,
  ];
}

export const topFacts = (cell: PlayedCell): Fact[] =>
  awardFacts(cell.topAward, cell.exact !== null, cell.maxRoundWin);

export function extremeFacts(cell: PlayedCell): Fact[] {
  return [
    ['Worst bet', describeExtreme(cell.worstBet, isCounted(cell), cell.worstBetDealt)],
    ['Best bet', describeExtreme(cell.bestBet, isCounted(cell), cell.bestBetDealt)],
  ];
}

export function sampledRtpFact(cell: PlayedCell, kind: 'theoretical' | 'observed'): Fact {
  const rtp = sampledPercent(cell[`${kind}Rtp`], cell[`${kind}High`], 3);
  const label = kind === 'observed' ? 'Observed RTP' : 'Theoretical RTP';
  return [label, `${rtp}, at ${exactPercent(cell.confidence)} confidence`];
}

export function agreementFact({ agreement: { difference, limit } }: PlayedCell): Fact {
  const decimals = decimalsEarned(10 * limit, 3);
  const gap = `observed less theoretical is ${points(difference, decimals)} points`;
  return ['Agreement', `${gap}; a gap of over ${points(limit, decimals)} fails`];
}

/** A strategy's name says nothing of what it does. */
export function namedStrategyFact({ strategy }: CellResult): Fact | false {
  const isNamed = typeof strategy !== 'string' && strategy.name !== undefined;
  return isNamed && ['Strategy', describeStrategy({ ...strategy, name: undefined })];
}

function exactFact({ exactRtp, exact, whySampled }: PlayedCell): Fact | false {
  if (whySampled) return ['Exact RTP', `none, as ${describeWhySampled(whySampled)}`];
  return !!exact && ['Exact RTP', `${percent(exactRtp as number, 7)}, or ${exact.fraction}`];
}

/** A mathematician's summary of one cell. */
export function keyFigures(cell: PlayedCell): (Fact | false)[] {
  return [
    namedStrategyFact(cell),
    ['Permitted stakes', LABELS.minStake.value(cell)],
    ['Target', [`${targetBand(cell)}: `, verdictWord(cell.verdict)]],
    exactFact(cell),
    sampledRtpFact(cell, 'theoretical'),
    sampledRtpFact(cell, 'observed'),
    agreementFact(cell),
    playFact(cell),
    ...roundFacts(cell),
    ...topFacts(cell),
    ...extremeFacts(cell),
  ];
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
