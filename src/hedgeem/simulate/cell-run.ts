// Plays one cell, and keeps its tally for the block. What can wait is tallied once for a span: a run
// of leaves that all go to the same tallies, and to the same stretch of the convergence chart.
import { ExactSum } from '../../core/exact-sum.js';
import type { Block } from '../../core/job.js';
import { FixedPointSum, fixedPointOfWhole, toFixedPoint } from '../../stats/fixed-point.js';
import { ORDERED_SUMS, type OrderedSums, type RoundSums, setRow } from '../player/bet-loop.js';
import type { Book } from '../player/book.js';
import { Player } from '../player/player.js';
import { ExtremeFinder, mergeExtremes } from '../returns/extremes.js';
import type { Cell, Simulation } from '../rules/cell.js';
import type { Deals } from '../rules/deals.js';
import { rulesOf } from '../rules/stage-rules.js';
import { addBands, addLeaf, lossEdges } from './house-net.js';
import { addBins, binScale, MOST_ROUNDS_BINNED } from './spread-tally.js';
import { addBets } from './stage-tally.js';
import { addFields, addStretch, type CellTally, emptyCellTally } from './tally.js';

type SumName = keyof RoundSums<number>;

/** The rounds at which a tally starts or stops. */
export function spanEnds({ netFromRound = 0, spreadFromRound = 0 }: Simulation): number[] {
  return [netFromRound, spreadFromRound, MOST_ROUNDS_BINNED];
}

export class CellRun {
  /** By active stage, whether or not the strategy bets there. */
  readonly finders: ExtremeFinder[];
  private readonly player: Player;
  private readonly edges: number[];
  private readonly binScale: number;
  /** Set if a round has one bet at most. Its results are then tallied from the counts of bets. */
  private readonly onlyBook?: Book;
  private readonly spanSums: Record<string, FixedPointSum>;
  private tally: CellTally;

  constructor(
    readonly cell: Cell,
    private readonly simulation: Simulation,
  ) {
    this.edges = lossEdges(cell);
    this.binScale = binScale(cell);
    this.player = new Player(cell);
    this.finders = cell.activeBettingStages.map((stage) => new ExtremeFinder(rulesOf(cell, stage)));
    this.tally = emptyCellTally(cell);
    this.onlyBook = this.player.readyOneBets();
    const names = this.onlyBook ? ORDERED_SUMS : Object.keys(this.tally.sums);
    this.spanSums = Object.fromEntries(names.map((name) => [name, new FixedPointSum()]));
  }

  play(leaf: Block, deals: Deals, held: number): void {
    const played = this.onlyBook ? this.playOneBets(deals, held) : this.playAll(leaf, deals, held);
    const { netFromRound = 0, spreadFromRound = 0 } = this.simulation;
    if (leaf.first >= netFromRound) addLeaf(this.tally.net, leaf, played);
    if (leaf.first >= spreadFromRound) this.tally.spread.rounds += leaf.count;
  }

  endSpan(lastLeaf: Block, stretch: number): void {
    const sums = (
      this.onlyBook ? this.tallyResults(this.onlyBook, lastLeaf) : {}
    ) as RoundSums<bigint>;
    for (const name in this.spanSums) sums[name as SumName] = this.spanSums[name].take();
    addFields(this.tally.sums, sums);
    addStretch(this.tally, stretch, sums);
    for (const book of this.player.books) if (!book.isRewritten) this.tallyBets(book);
  }

  takeTally(): CellTally {
    const { tally } = this;
    this.tally = emptyCellTally(this.cell);
    return { ...tally, ...this.finders.map((finder) => finder.take()).reduce(mergeExtremes) };
  }

  private playAll(leaf: Block, deals: Deals, held: number): OrderedSums {
    const played = this.player.play(deals, held);
    for (const name in this.spanSums) this.spanSums[name].add(played[name as SumName]);
    this.tallyRows(leaf, leaf.count);
    for (const book of this.player.books) if (book.isRewritten) this.tallyBets(book);
    return played;
  }

  private playOneBets(deals: Deals, held: number): OrderedSums {
    const played = this.player.playOneBets(deals, held);
    const { t, st, tt, squaredResiduals } = this.spanSums;
    t.add(played.t);
    st.add(played.st);
    tt.add(played.tt);
    squaredResiduals.add(played.squaredResiduals);
    return played;
  }

  /** Tallies each distinct result once, and gives the sums that `playOneBets` left out. */
  private tallyResults(book: Book, leaf: Block): Partial<RoundSums<bigint>> {
    const { stake } = book.rule;
    const [paid, paidSquared] = [new ExactSum(), new ExactSum()];
    let [rows, hits, losses] = [0, 0, 0];
    book.visitBets((_, payout, lost, won) => {
      losses += lost;
      if (won === 0) return;
      hits += won;
      paid.add(payout, won);
      paidSquared.add(payout * payout, won);
      setRow(rows++, stake, payout, won);
    });
    if (losses > 0) setRow(rows++, stake, 0, losses);
    this.tallyRows(leaf, rows);
    const [played, w] = [toFixedPoint(hits + losses), fixedPointOfWhole(paid.total)];
    const s = played * BigInt(stake);
    const products = {
      ss: s * BigInt(stake),
      sw: w * BigInt(stake),
      ww: fixedPointOfWhole(paidSquared.total),
    };
    return { played, hits: toFixedPoint(hits), s, w, ...products, forfeited: 0n };
  }

  private tallyRows({ first }: Block, rows: number): void {
    const { netFromRound = 0, spreadFromRound = 0 } = this.simulation;
    if (first >= netFromRound) addBands(this.tally.net, rows, this.edges);
    if (first >= spreadFromRound && first < MOST_ROUNDS_BINNED)
      addBins(this.tally.spread, rows, this.binScale);
  }

  private tallyBets(book: Book): void {
    addBets(this.tally.stages[this.cell.activeBettingStages.indexOf(book.stage)], book);
  }
}
