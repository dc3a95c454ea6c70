// Judges the single bets on offer: by the gates `lowestReturn` and `highestReturn`, and against 100%.
import { type Evidenced, failed, passed, skipped, unchecked } from '../stats/checks.js';
import { type CellEvidence, type Warnings, warningFields } from './checks.js';
import { type BetsOnOffer, isCounted } from './exact/offer.js';
import type { Reason } from './reasons.js';
import { betBounds } from './returns/extremes.js';
import type { DealtBet, ExtremeBets, SingleBet } from './returns/single-bet.js';
import { ANTE_TABLE } from './rules/ante-table.js';
import type { Cell } from './rules/cell.js';
import { ANTE_ERRORS } from './rules/stages.js';

const LOWEST = { gate: 'lowestReturn', extreme: 'worstBet', outward: -1 } as const;
const HIGHEST = { gate: 'highestReturn', extreme: 'bestBet', outward: 1 } as const;

/**
 * With no exact table the extremes are only bounds. A bound can pass a gate, but only a bet that
 * was really dealt can fail it.
 */
type Known = BetsOnOffer & Partial<Record<`${keyof ExtremeBets}Dealt`, DealtBet | null>>;

function gateCheck(
  cell: Cell,
  known: Known,
  limit: number,
  { gate, extreme, outward }: typeof LOWEST | typeof HIGHEST,
): Evidenced<Reason> {
  const dealt = known[`${extreme}Dealt`];
  const excess = (bet: SingleBet): number => outward * (bet.rtp - limit);
  if (isCounted(known)) {
    const bet = known[extreme];
    if (!bet || excess(bet) <= 0) return passed();
    const wasDealt = dealt?.stage === bet.stage && dealt.count === bet.count;
    return failed({
      code: 'outside-gate',
      gate,
      limit,
      bet: wasDealt ? { ...dealt, ...bet } : bet,
    });
  }
  const doubt = ({ stage, payout, stake }: SingleBet): number =>
    stage === 'ANTE-BET'
      ? (ANTE_ERRORS * ANTE_TABLE[cell.hands].standardError * payout) / stake
      : 0;
  if (dealt && excess(dealt) > doubt(dealt)) {
    return failed({ code: 'outside-gate', gate, limit, bet: dealt });
  }
  const bet = cell.activeBettingStages
    .map((stage) => betBounds({ ...cell, activeBettingStages: [stage] })[extreme])
    .find((bound) => bound && excess(bound) > -doubt(bound));
  return bet ? unchecked({ code: 'gate-unproved', gate, limit, bet }) : passed();
}

export function gateChecks(cell: Cell, known: Known): CellEvidence {
  const { lowestReturn, highestReturn } = cell;
  return {
    'highest-return':
      highestReturn === null
        ? skipped({ code: 'limit-lifted' })
        : gateCheck(cell, known, highestReturn, HIGHEST),
    ...(lowestReturn !== null && { 'lowest-return': gateCheck(cell, known, lowestReturn, LOWEST) }),
  };
}

/** For a user who has lifted the highest return past 100%, and so gets no FAIL to tell them. */
export function beatableWarnings({ highestReturn }: Cell, known: Known): Warnings {
  const { bestBet, bestBetDealt: dealt } = known;
  if (!bestBet || bestBet.rtp <= 1 || (highestReturn ?? Infinity) <= 1) return warningFields([]);
  if (dealt && dealt.rtp > 1) return warningFields([{ code: 'beatable', bet: dealt }]);
  const code = isCounted(known) ? 'beatable-counted' : 'beatable-undealt';
  return warningFields([{ code, bet: bestBet }]);
}
