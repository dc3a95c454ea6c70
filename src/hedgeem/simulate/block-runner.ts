import { type Block, type BlockRunner, leavesOf } from '../../core/job.js';
import { toFixedPoint } from '../../stats/fixed-point.js';
import type { RoundSums } from '../player/bet-loop.js';
import type { Book } from '../player/book.js';
import { Player } from '../player/player.js';
import { ExtremeFinder, mergeExtremes } from '../returns/extremes.js';
import { byHands, type Cell, type Simulation } from '../rules/cell.js';
import { type Deals, dealsOf } from '../rules/deals.js';
import { rulesOf } from '../rules/stage-rules.js';
import { BETTING_STAGES } from '../rules/stages.js';
import { stretchEnds } from './convergence.js';
import { CountsDealt } from './counts-dealt.js';
import { lossEdges, mergeNetTallies, netTallyOf } from './house-net.js';
import { addSpread } from './spread-tally.js';
import { addBets } from './stage-tally.js';
import { addFields, addStretch, type CellTally, emptyCellTally } from './tally.js';

function inFixedPoint(sums: RoundSums<number>): RoundSums<bigint> {
  const fixed = {} as RoundSums<bigint>;
  for (const key of Object.keys(sums) as (keyof typeof sums)[])
    fixed[key] = toFixedPoint(sums[key]);
  return fixed;
}

/** Plays one cell, and keeps its tally for the block. */
class CellRun {
  /** By active stage, whether or not the strategy bets there. */
  readonly finders: ExtremeFinder[];
  private readonly player: Player;
  private readonly edges: number[];
  private tally: CellTally;

  constructor(
    readonly cell: Cell,
    private readonly simulation: Simulation,
  ) {
    this.edges = lossEdges(cell);
    this.player = new Player(cell);
    this.finders = cell.activeBettingStages.map((stage) => new ExtremeFinder(rulesOf(cell, stage)));
    this.tally = emptyCellTally(cell);
  }

  play(leaf: Block, deals: Deals, stretch: number): void {
    const played = this.player.play(deals);
    const { netFromRound = 0, spreadFromRound = 0 } = this.simulation;
    if (leaf.first >= spreadFromRound) addSpread(this.tally.spread, this.cell, leaf);
    if (leaf.first >= netFromRound) {
      this.tally.net = mergeNetTallies(this.tally.net, netTallyOf(leaf, played, this.edges));
    }
    const sums = inFixedPoint(played);
    addFields(this.tally.sums, sums);
    addStretch(this.tally, stretch, sums);
    for (const book of this.player.books) if (book.isRewritten) this.tallyBets(book);
  }

  takeTally(): CellTally {
    for (const book of this.player.books) if (!book.isRewritten) this.tallyBets(book);
    const { tally } = this;
    this.tally = emptyCellTally(this.cell);
    return { ...tally, ...this.finders.map((finder) => finder.take()).reduce(mergeExtremes) };
  }

  private tallyBets(book: Book): void {
    addBets(this.tally.stages[this.cell.activeBettingStages.indexOf(book.stage)], book);
  }
}

/** Deals and counts each round once, for all the cells with one number of hands. */
function sharedDeals(simulation: Simulation, hands: number, runs: CellRun[]): BlockRunner<void> {
  const deal = dealsOf(simulation.seed, hands, simulation.stream);
  const ends = stretchEnds(simulation.rounds);
  const stages = BETTING_STAGES.flatMap((stage) => {
    const finders = runs.flatMap((run) => run.finders).filter(({ rules }) => rules.stage === stage);
    return finders.length > 0 ? new CountsDealt(stage, hands, finders) : [];
  });
  return (block) => {
    for (const leaf of leavesOf(block)) {
      const deals = deal(leaf);
      for (const dealt of stages) dealt.add(leaf.first, deals);
      const stretch = ends.findIndex((end) => leaf.first < end);
      for (const run of runs) run.play(leaf, deals, stretch);
    }
    for (const dealt of stages) dealt.endBlock();
  };
}

/** Runs blocks of a simulation, each to a tally for every cell. */
export function simulationRunner(simulation: Simulation): BlockRunner<CellTally[]> {
  const runs = simulation.cells.map((cell) => new CellRun(cell, simulation));
  const groups = byHands(runs).map(([hands, group]) => sharedDeals(simulation, hands, group));
  return (block) => {
    for (const play of groups) play(block);
    return runs.map((run) => run.takeTally());
  };
}
