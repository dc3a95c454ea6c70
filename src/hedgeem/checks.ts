// What `rtp`, `design`, `simulate` and `solve` claim of a cell, and the checks that they share.
import {
  type CheckName,
  type Claim,
  claim,
  type Evidenced,
  failed,
  type Judged,
  judge,
  passed,
  STATUS_OF,
  skipped,
  unchecked,
  worstOf,
} from '../stats/checks.js';
import { judgeInterval, targetOf } from '../stats/verdict.js';
import { offerOf } from './exact/offer.js';
import { inWords, type Reason, type Warning } from './reasons.js';
import type { HouseEdge } from './returns/house-edge.js';
import { isByStage } from './rules/by-stage.js';
import { bettingRules, type Cell, ruleOf } from './rules/cell.js';
import type { BettingStage } from './rules/stages.js';

export const PRICES_CLAIM = claim({
  says: 'these prices return the target, and no bet beats the house',
  needs: {
    target: 'theoretical RTP is within the tolerance of the target',
    'every-stage': 'the strategy bets at each enabled stage',
    'highest-return': 'no bet, at any permitted stake, returns over the highest return',
  },
  onRequest: { 'lowest-return': 'with --lowest-return, no bet returns less' },
});

export const RTP_CLAIM = claim({
  ...PRICES_CLAIM,
  onRequest: {
    ...PRICES_CLAIM.onRequest,
    baseline: 'with --baseline, RTP has not moved',
    recount: 'with --recount, a fresh count gives the shipped tables',
  },
});

export const PLAY_CLAIM = claim({
  says: `${PRICES_CLAIM.says}, and play pays what they promise`,
  needs: {
    ...PRICES_CLAIM.needs,
    agreement: 'observed RTP agrees with theoretical, over enough rounds to tell',
    sample: "the run's deals agree with the exact tables",
  },
  onRequest: PRICES_CLAIM.onRequest,
});

export type CellCheck = CheckName<typeof RTP_CLAIM | typeof PLAY_CLAIM>;
export type CellEvidence = Partial<Record<CellCheck, Evidenced<Reason>>>;

/** @param interval Of an RTP that is sampled. */
export function targetCheck(
  cell: Cell,
  theoreticalRtp: number,
  houseEdge: HouseEdge,
  interval?: { low: number; high: number },
): Evidenced<Reason> {
  const { low = theoreticalRtp, high = theoreticalRtp } = interval ?? {};
  const target = targetOf(cell);
  const verdict = judgeInterval({ low, high }, target);
  if (verdict === 'PASS') return passed();
  if (verdict === 'INCONCLUSIVE') return unchecked({ code: 'crosses-edge', low, high, target });
  const pricedBy = cell.payTable ? 'pay-table' : isByStage(cell.houseMargin) && 'stage';
  const found = { code: 'off-target', theoreticalRtp, target, houseEdge } as const;
  return failed({
    ...found,
    ...(pricedBy && { pricedBy }),
    ...(interval ? { high } : { exact: true }),
  });
}

/** For any check that needs bets, in a cell that placed none. */
export function noBets(cell: Cell): Evidenced<Reason> {
  const { activeBettingStages, maxStakePerHand } = cell;
  return activeBettingStages.every((stage) => ruleOf(cell, stage).stake > maxStakePerHand)
    ? unchecked({ code: 'stake-over-limit', maxStakePerHand })
    : unchecked({ code: 'no-hand-suits' });
}

/**
 * Whether earlier bets on every open hand leave no room for this stage's. It then takes a bet only
 * on the odd hand that was closed before, and such bets say next to nothing of its prices.
 */
function isCrowdedOut(cell: Cell, stage: BettingStage): boolean {
  const before = cell.activeBettingStages.slice(0, cell.activeBettingStages.indexOf(stage));
  let onHand = 0;
  for (const { stage: earlier, rule } of bettingRules(cell)) {
    const backsAll = rule.pick === 'all-hands' && !(rule.minOdds || rule.maxOdds || rule.minValue);
    const fits = onHand + rule.stake <= cell.maxStakePerHand;
    if (before.includes(earlier) && backsAll && fits) onHand += rule.stake;
  }
  return onHand + ruleOf(cell, stage).stake > cell.maxStakePerHand;
}

function stageCheck(cell: Cell, stage: BettingStage, hasBets: boolean): Evidenced<Reason> {
  const { maxStakePerHand } = cell;
  if (ruleOf(cell, stage).pick === 'none') return skipped({ code: 'sits-out', stage });
  if (isCrowdedOut(cell, stage)) return unchecked({ code: 'no-room', stage, maxStakePerHand });
  if (hasBets) return passed();
  const { bestBet } = offerOf({ ...cell, activeBettingStages: [stage] });
  return bestBet ? unchecked({ code: 'no-bet', stage }) : failed({ code: 'stage-closed', stage });
}

/** A stage that the strategy sits out is named, even where the others have bets. */
export function everyStageCheck(cell: Cell, betAt: readonly BettingStage[]): Evidenced<Reason> {
  const each = cell.activeBettingStages.map((at) => stageCheck(cell, at, betAt.includes(at)));
  const lacking = each.filter(({ status }) => status !== 'passed');
  return lacking.length > 0 ? worstOf(lacking) : passed();
}

export interface Judgement extends Judged<CellCheck> {
  /** Why the cell did not pass, in plain words. */
  reasons: string[];
  reasonCodes: Reason[];
  /** For an inconclusive cell, the rounds likely to settle it, if any number would. */
  roundsToSettle: number | null;
}

/** The checks that more rounds are sure to settle. */
export const SETTLED_BY_ROUNDS: readonly CellCheck[] = ['target', 'agreement', 'sample'];

export function judgeCell(claimed: Claim<CellCheck>, evidence: CellEvidence): Judgement {
  const { verdict, checks } = judge(claimed, evidence, inWords);
  // Only checks that match the verdict give reasons, so a FAIL does not list what is merely in doubt.
  const decisive = checks.filter(({ status }) => status === STATUS_OF[verdict]);
  const all = decisive.flatMap(({ name }) => evidence[name]?.reasons ?? []);
  const canSettle = decisive.every(({ name }) => SETTLED_BY_ROUNDS.includes(name));
  const distinct = new Map(all.map((reason) => [inWords(reason), reason]));
  const said = [...distinct].filter(([, { code }]) => canSettle || code !== 'more-rounds');
  const reasonCodes = said.map(([, reason]) => reason);
  const rounds = reasonCodes.flatMap((each) => {
    const reason = each.code === 'at-stage' ? each.reason : each;
    if (reason.code === 'too-near-edge') return Infinity;
    return reason.code === 'more-rounds' ? reason.rounds : [];
  });
  const most = Math.max(...rounds);
  return {
    verdict,
    checks,
    reasons: said.map(([words]) => words),
    reasonCodes,
    roundsToSettle: canSettle && Number.isFinite(most) ? most : null,
  };
}

export interface Warnings {
  /** Such as that a player can get over 100%, where that limit was lifted. They change no verdict. */
  warnings: string[];
  warningCodes: Warning[];
}

export function warningFields(warningCodes: Warning[]): Warnings {
  return { warnings: warningCodes.map((warning) => inWords(warning)), warningCodes };
}
