// Judges the single bets on offer: by the gates `lowestReturn` and `highestReturn`, and against 100%.
import { decisive, type Judgement, judgement, type Warnings, warningFields } from './findings.js';
import type { Reason } from './reasons.js';
import { betBounds } from './returns/extremes.js';
import type { DealtBet, ExtremeBets, SingleBet } from './returns/single-bet.js';
import { ANTE_TABLE } from './rules/ante-table.js';
import type { Cell } from './rules/cell.js';
import { ANTE_ERRORS } from './rules/stages.js';

const GATES = [
  { gate: 'lowestReturn', extreme: 'worstBet', outward: -1 },
  { gate: 'highestReturn', extreme: 'bestBet', outward: 1 },
] as const;

/** What is known of a cell's worst and best bet. */
interface Known extends Partial<Record<`${keyof ExtremeBets}Dealt`, DealtBet | null>> {
  /** The true ones. Without them a bound can only pass a gate, and a dealt bet fail it. */
  offer: ExtremeBets | null;
}

function gateReasons(cell: Cell, known: Known, which: (typeof GATES)[number]): Reason[] {
  const { gate, extreme, outward } = which;
  const [limit, dealt] = [cell[gate], known[`${extreme}Dealt`]];
  if (limit === null) return [];
  const excess = (bet: SingleBet): number => outward * (bet.rtp - limit);
  if (known.offer) {
    const bet = known.offer[extreme];
    if (!bet || excess(bet) <= 0) return [];
    const wasDealt = dealt?.stage === bet.stage && dealt.count === bet.count;
    return [{ code: 'outside-gate', gate, limit, bet: wasDealt ? { ...dealt, ...bet } : bet }];
  }
  const doubt = ({ stage, payout, stake }: SingleBet): number =>
    stage === 'ANTE-BET'
      ? (ANTE_ERRORS * ANTE_TABLE[cell.hands].standardError * payout) / stake
      : 0;
  if (dealt && excess(dealt) > doubt(dealt)) {
    return [{ code: 'outside-gate', gate, limit, bet: dealt }];
  }
  const bet = cell.activeBettingStages
    .map((stage) => betBounds({ ...cell, activeBettingStages: [stage] })[extreme])
    .find((bound) => bound && excess(bound) > -doubt(bound));
  return bet ? [{ code: 'gate-unproved', gate, limit, bet }] : [];
}

/** A cell's verdict, by its gates and by the `reasons` already found. */
export function withGates(cell: Cell, known: Known, reasons: Reason[]): Judgement {
  const found = GATES.flatMap((gate) => gateReasons(cell, known, gate));
  // No number of rounds is sure to settle a gate.
  const others = reasons.filter(({ code }) => code !== 'more-rounds' || found.length === 0);
  return judgement(decisive([...others, ...found]));
}

export function beatableWarnings(cell: Cell, { offer, bestBetDealt: dealt }: Known): Warnings {
  const { bestBet } = offer ?? betBounds(cell);
  if (!bestBet || bestBet.rtp <= 1) return warningFields([]);
  if (dealt && dealt.rtp > 1) return warningFields([{ code: 'beatable', bet: dealt }]);
  return warningFields([{ code: offer ? 'beatable-counted' : 'beatable-undealt', bet: bestBet }]);
}
