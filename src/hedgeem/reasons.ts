// Why a check of a cell did not pass, and what its reader is warned of. Each code is declared once,
// with its figures and its words. Results store both the
// data (`reasonCodes`, `warningCodes`) and its words (`reasons`, `warnings`).
import {
  counted,
  exactPercent,
  grouped,
  percent,
  percentOrDash,
  points,
  targetBand,
} from '../core/format.js';
import { Rational } from '../core/rational.js';
import { judgeInterval, type Target } from '../stats/verdict.js';
import type { TableName } from './exact/tables.js';
import { describeEdge, type HouseEdge } from './returns/house-edge.js';
import { decimalsEarned, sampledPercent } from './returns/sampled-figures.js';
import { type DealtBet, describeBet, type SingleBet } from './returns/single-bet.js';
import { MAX_MARGIN, MIN_MARGIN } from './rules/pricing.js';
import type { BettingStage } from './rules/stages.js';

type Numbers<Name extends string> = Record<Name, number>;

/** Gives back advice that names a flag or a command, unless the reader has no use for it. */
type Tip = (advice: string) => string;

/** Either figure is null if no bet is placed. */
type Move = Record<'from' | 'to', number | null>;

/** How far RTP has moved since a baseline. */
export type Drift = Move & { stages: (Move & { stage: BettingStage })[] };

type Drifting = { drift: Drift; maxDrift: number };
type Gated = { gate: 'lowestReturn' | 'highestReturn'; limit: number; bet: SingleBet | DealtBet };
type Searched = Numbers<'margin' | 'rtp'> & { target: Target };

interface OffTarget {
  theoreticalRtp: number;
  target: Target;
  houseEdge: HouseEdge;
  /** If no one margin sets the prices. */
  pricedBy?: 'pay-table' | 'stage';
  exact?: true;
  /** The top of its interval, if it is sampled. */
  high?: number;
}

const MARGINS = `from ${exactPercent(MIN_MARGIN)} to ${exactPercent(MAX_MARGIN)}`;
const OR_DESIGN = 'and design writes a pay table for the target';

function whatWouldHelp({ target, houseEdge: { margin }, pricedBy }: OffTarget, tip: Tip): string {
  if (pricedBy === 'pay-table') return '';
  if (pricedBy) return tip(` solve --each-stage finds a margin for each stage, ${OR_DESIGN}.`);
  const aim = Rational.from(1).minus(margin).toNumber();
  const aimsAtTarget = judgeInterval({ low: aim, high: aim }, target) === 'PASS';
  return aimsAtTarget
    ? tip(` The solve command finds the margin that makes up for it, ${OR_DESIGN}.`)
    : ` A margin of ${exactPercent(margin)} aims at ${exactPercent(aim)}` +
        `${tip('; to judge it by that, use --target from-margin')}.`;
}

function pastGate({ gate, limit, bet }: Gated): string {
  const edge = gate === 'lowestReturn' ? 'under the lowest' : 'over the highest';
  // Enough decimals to tell the return from its limit.
  const decimals = [2, 4, 6].find((each) => percent(bet.rtp, each) !== percent(limit, each)) ?? 9;
  return `${edge} return allowed, ${exactPercent(limit)}: ${describeBet(bet, decimals)}`;
}

export function describeMove({ from, to }: Move): string {
  const ends = `from ${percentOrDash(from, 4)} to ${percentOrDash(to, 4)}`;
  if (from === null || to === null) return ends;
  return `${to < from ? '' : '+'}${points(to - from, 4)} points, ${ends}`;
}

function describeDrift(drift: Drift): string {
  const stages = drift.stages.map((stage) => `${stage.stage} ${describeMove(stage)}`);
  return `${describeMove(drift)}${stages.length > 1 ? ` (${stages.join('; ')})` : ''}`;
}

type AtStage = { stage: BettingStage };

const REASONS = {
  'off-target'(found: OffTarget, tip: Tip) {
    const { theoreticalRtp: rtp, target, houseEdge, exact, high = rtp, pricedBy } = found;
    const decimals = decimalsEarned(100 * (high - rtp), 3);
    return (
      `${exact ? 'Exact' : 'Theoretical'} RTP is ${exact ? percent(rtp, 4) : sampledPercent(rtp, high, 3)}, ` +
      `${rtp < target.targetRtp ? 'below' : 'above'} the target of ${targetBand(target)}. ` +
      `The house keeps ${describeEdge(rtp, houseEdge, pricedBy === 'pay-table', decimals)}.` +
      whatWouldHelp(found, tip)
    );
  },
  'outside-gate': (found: Gated, tip: Tip) =>
    `A bet is ${pastGate(found)}.` +
    (found.gate === 'highestReturn' && found.limit === 1
      ? tip(' To allow a bet that beats the house, use --highest-return none.')
      : ''),
  disagreement: (gap: Numbers<'observedRtp' | 'difference' | 'limit'>) =>
    `Observed RTP is ${percent(gap.observedRtp)}, ${points(Math.abs(gap.difference))} points ` +
    `from theoretical, where chance explains at most ${points(gap.limit)}. ` +
    'Prices and settlement do not agree.',
  'unlike-exact'(gap: Numbers<'difference' | 'limit'> & { figure: 'rtp' | 'stake' }) {
    const isRtp = gap.figure === 'rtp';
    const amount = (size: number) => (isRtp ? `${points(size, 4)} points` : `${size.toFixed(3)}p`);
    return (
      `The sampled ${isRtp ? 'theoretical RTP' : 'mean stake of a round'} is ` +
      `${amount(Math.abs(gap.difference))} from the exact one, where chance explains at most ` +
      `${amount(gap.limit)}. The deals are not those of a fair game, or their boards were miscounted.`
    );
  },
  drifted: ({ drift, maxDrift }: Drifting, tip: Tip) =>
    `Since the baseline, RTP has moved ${describeDrift(drift)}. ` +
    `At most ${Number(points(maxDrift, 12))} points are allowed${tip(' (--max-drift)')}.`,
  'recount-differs': ({ table }: { table: TableName }) =>
    `Counted afresh, the table for ${table.hands} hands at ${table.stage} is not the one that ` +
    'these figures rest on.',
  'no-margin-bets': () => `The strategy places no bet at any margin tried, ${MARGINS}.`,
  'no-margin-found': ({ margin, rtp, target }: Searched, tip: Tip) =>
    `No margin tried, ${MARGINS}, lands within ${targetBand(target)}. ` +
    `The nearest, ${exactPercent(margin)}, gives ${percent(rtp)}.` +
    tip(' The design command chooses each price, and may come nearer.'),
  'margin-unconfirmed': ({ margin, rtp, target }: Searched, tip: Tip) =>
    `The margin found, ${exactPercent(margin)}, gives ${percent(rtp)} on the deals searched, but ` +
    `misses ${targetBand(target)} on fresh ones. ` +
    `The search rested on too few bets${tip(': raise --rounds, or widen --tolerance')}.`,
  'stage-closed': ({ stage }: AtStage) =>
    `${stage} is enabled, but its prices close every hand, so it can take no bet.`,
  'no-room': ({ stage, maxStakePerHand }: AtStage & Numbers<'maxStakePerHand'>, tip: Tip) =>
    `The limit of ${grouped(maxStakePerHand)}p a hand leaves no room for the strategy's bets at ` +
    `${stage}, so the RTP does not cover the prices there${tip(': lower --stake')}.`,
  'no-bet': ({ stage }: AtStage, tip: Tip) =>
    `No bet was placed at ${stage}, so the RTP does not cover the prices there.` +
    tip(` If that is meant, give the strategy ${stage}: none.`),
  'sits-out': ({ stage }: AtStage) =>
    `The strategy never bets at ${stage}, so the RTP does not cover the prices there.`,
  'limit-lifted': () => 'The limit was lifted, so a bet may return over 100%.',
  'no-exact-figure': () => 'There is no exact RTP to compare the deals with.',
  'too-few-rounds': ({ roundsPlayed }: Numbers<'roundsPlayed'>) =>
    `Only ${counted(roundsPlayed, 'round')} had a bet: too few to judge.`,
  'too-few-bets': ({ roundsPlayed, fewest }: Numbers<'roundsPlayed' | 'fewest'>) =>
    `Only ${counted(roundsPlayed, 'round')} had a bet: too few to confirm the theoretical ` +
    `figure, for which a PASS needs ${grouped(fewest)}.`,
  'crosses-edge': ({ low, high, target }: Numbers<'low' | 'high'> & { target: Target }) =>
    `The theoretical interval, ${percent(low)} to ${percent(high)}, crosses an edge of the ` +
    `target of ${targetBand(target)}.`,
  'too-noisy': ({ standardError, mostAllowed }: Numbers<'standardError' | 'mostAllowed'>) =>
    'Observed RTP is too noisy to confirm the theoretical figure: their difference has a standard ' +
    `error of ${points(standardError)} points, and a PASS needs at most ${Number(points(mostAllowed))}.`,
  'more-rounds': ({ rounds }: Numbers<'rounds'>, tip: Tip) =>
    `About ${grouped(rounds)} rounds should settle it${tip(' (--rounds)')}.`,
  'too-near-edge': (_: unknown, tip: Tip) =>
    `It lies so near the edge that no run is likely to settle it${tip(': widen --tolerance')}.`,
  'stake-over-limit': ({ maxStakePerHand }: Numbers<'maxStakePerHand'>) =>
    'This cell never placed a bet: its stake is over the limit of ' +
    `${grouped(maxStakePerHand)}p a hand (maxStakePerHand).`,
  'no-hand-suits': () => 'This cell never placed a bet: no open hand suited its strategy.',
  'gate-unproved': (found: Gated, tip: Tip) =>
    `A bet may be ${pastGate(found)}` +
    (found.bet.stage === 'ANTE-BET'
      ? ', on a chance that is sampled, and too near the limit to tell.'
      : '. No such bet was dealt, and it is not known whether any cards give that count' +
        `${tip(': more --rounds may find one, and a pay table can close the count')}.`),
  'may-have-drifted': ({ drift, maxDrift }: Drifting, tip: Tip) =>
    `Since the baseline, sampled RTP has moved ${describeDrift(drift)}. The samples are too ` +
    `small to tell whether the game has moved by over ${Number(points(maxDrift, 12))} ` +
    `points${tip(': raise --rounds in both')}.`,
  'no-baseline': () =>
    'The baseline has no cell like this one, so it is not known whether RTP has moved.',
};

const beatable = ({ bet }: { bet: SingleBet | DealtBet }): string =>
  `A player can get over 100%: ${describeBet(bet)}.`;

/** These do not change the verdict. */
const WARNINGS = {
  beatable,
  'beatable-counted': beatable,
  'beatable-undealt': ({ bet }: { bet: SingleBet }) =>
    `A player may get over 100%: ${describeBet(bet)}, though no such bet was dealt.`,
  'negative-margin': ({ margin }: Numbers<'margin'>) =>
    `The margin is negative (${exactPercent(margin)}): prices are better than fair until they ` +
    'are rounded or capped.',
  'never-bets': () =>
    'This strategy never bets: no stage has a pick and a stake within maxStakePerHand.',
  'too-few-credits': ({ credits, stake }: Numbers<'credits' | 'stake'>, tip: Tip) =>
    `${grouped(credits)}p does not cover one stake of ${grouped(stake)}p.${tip(' Raise --credits.')}`,
};

/** A code of the table, with the figures that its words take. */
type CodeOf<Table> = {
  [Code in keyof Table]: Table[Code] extends (figures: infer Figures, tip: Tip) => string
    ? { code: Code } & Figures
    : never;
}[keyof Table];

export type Reason =
  CodeOf<typeof REASONS> | { code: 'at-stage'; stage: BettingStage; reason: Reason };

export type Warning = CodeOf<typeof WARNINGS>;

const WORDS = { ...REASONS, ...WARNINGS };

/** @param audience An operator runs this program, and is told which flag or command helps. */
export function inWords(
  found: Reason | Warning,
  audience: 'operator' | 'reader' = 'operator',
): string {
  if (found.code === 'at-stage') return `${found.stage}: ${inWords(found.reason, audience)}`;
  return WORDS[found.code](found as never, (advice) => (audience === 'operator' ? advice : ''));
}
