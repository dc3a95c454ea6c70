// Branch and bound over every margin. RTP is not monotonic in the margin, since hands close and
// picks change, so a span is dropped only when bounds prove that it holds nothing nearer.
import type { Runner } from '../../core/job.js';
import { Rational } from '../../core/rational.js';
import type { Cell, Simulation } from '../../hedgeem/cell.js';
import { microsecondsPerRound } from '../../hedgeem/simulation/job.js';
import { EVERY_MARGIN, marginAt, type Span } from './margins.js';
import { Outlook } from './outlook.js';
import { type Known, Part } from './part.js';
import { planSearch } from './plan.js';
import { countTables, type Table } from './tables.js';

export interface Nearest {
  houseMargin: number;
  /** The theoretical RTP of the deals searched, at that margin. */
  rtp: number;
  withinTolerance: boolean;
}

export interface Searched {
  deals: number;
  /** Null if the strategy bets at no margin. */
  nearest: Nearest | null;
}

/** Beyond any RTP: the distance to beat before a margin has been tried. */
const FAR = 1e9;

class MarginSearch {
  private best?: { step: number; rtp: Rational; distance: Rational };
  private reach = FAR;

  constructor(
    private readonly cell: Cell,
    private readonly parts: Part[],
  ) {}

  run(span: Span): Nearest | null {
    this.explore(
      span,
      this.parts.map((part) => part.start()),
    );
    if (!this.best) return null;
    const { step, rtp, distance } = this.best;
    const withinTolerance = distance.compare(this.cell.tolerance) <= 0;
    return { houseMargin: marginAt(step), rtp: rtp.toNumber(), withinTolerance };
  }

  private explore(span: Span, wider: Known[]): void {
    const { first, last } = span;
    if (first > last) return;
    const { known, outlook } = this.narrow(span, wider);
    if (!outlook.couldReach) return;
    if (!outlook.varies) {
      this.offer(last, known);
      return;
    }
    const middle = Math.ceil((first + last) / 2);
    const rtp = this.offer(middle, this.narrow({ first: middle, last: middle }, known).known);
    const halves = [
      { first, last: middle - 1 },
      { first: middle + 1, last },
    ];
    // The likelier half goes first: what it finds usually rules out the other at a glance.
    if (rtp && rtp.compare(this.cell.targetRtp) >= 0) halves.reverse();
    for (const half of halves) this.explore(half, known);
  }

  private narrow(span: Span, wider: Known[]): { known: Known[]; outlook: Outlook } {
    const { targetRtp } = this.cell;
    const outlook = new Outlook(targetRtp - this.reach, targetRtp + this.reach);
    return { known: this.parts.map((part, at) => part.narrow(wider[at], span, outlook)), outlook };
  }

  /** Keeps the margin just narrowed to if it is the nearest yet, or as near and larger. */
  private offer(step: number, known: Known[]): Rational | undefined {
    const totals = this.parts.flatMap((part, at) => part.totals(known[at]));
    const staked = totals.reduce((sum, total) => sum + total.staked, 0n);
    if (staked === 0n) return undefined;
    const rtp = totals
      .reduce((sum, total) => sum.plus(total.expected), Rational.from(0))
      .over(staked);
    const gap = rtp.minus(this.cell.targetRtp);
    const distance = gap.compare(0) < 0 ? gap.times(-1) : gap;
    if (!this.best || (distance.compare(this.best.distance) || this.best.step - step) < 0) {
      this.best = { step, rtp, distance };
      this.reach = distance.toNumber();
    }
    return rtp;
  }
}

/** For each cell, the margin whose theoretical RTP, on the search's deals, is nearest the target. */
export async function searchMargins(
  { seed, rounds, cells }: Simulation,
  runner: Runner,
  span: Span = EVERY_MARGIN,
): Promise<Searched[]> {
  const found = new Map<Cell, Searched>();
  // One number of hands at a time, so that only its tables are in memory.
  for (const hands of new Set(cells.map((cell) => cell.hands))) {
    const group = cells.filter((cell) => cell.hands === hands);
    const { tables, plans } = planSearch(group, rounds);
    const counted = await countTables({ seed, hands, tables }, microsecondsPerRound(group), runner);
    for (const [index, cell] of group.entries()) {
      const { deals, parts } = plans[index];
      const playable = parts.map((plan) => new Part(cell, plan, counted.get(plan.table) as Table));
      found.set(cell, { deals, nearest: new MarginSearch(cell, playable).run(span) });
    }
  }
  return cells.map((cell) => found.get(cell) as Searched);
}
