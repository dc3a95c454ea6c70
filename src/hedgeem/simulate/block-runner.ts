import { type Block, type BlockRunner, leavesOf } from '../../core/job.js';
import { LEAVES_HELD } from '../player/bet-loop.js';
import { byHands, type Simulation } from '../rules/cell.js';
import { type Deals, dealsOf } from '../rules/deals.js';
import { BETTING_STAGES } from '../rules/stages.js';
import { CellRun, spanEnds } from './cell-run.js';
import { stretchEnds } from './convergence.js';
import { CountsDealt } from './counts-dealt.js';
import type { CellTally } from './tally.js';

/** Deals and counts each round once, for all the cells with one number of hands. */
function sharedDeals(simulation: Simulation, hands: number, runs: CellRun[]): BlockRunner<void> {
  const deal = dealsOf(simulation.seed, hands, simulation.stream);
  const ends = stretchEnds(simulation.rounds);
  const cuts = [...ends, ...spanEnds(simulation)];
  const leavesInTurn = runs.length > 1 ? LEAVES_HELD : 1;
  const stages = BETTING_STAGES.flatMap((stage) => {
    const finders = runs.flatMap((run) => run.finders).filter(({ rules }) => rules.stage === stage);
    return finders.length > 0 ? new CountsDealt(stage, hands, finders) : [];
  });
  return (block) => {
    const held: { leaf: Block; deals: Deals }[] = [];
    for (const leaf of leavesOf(block)) {
      const deals = deal(leaf);
      for (const dealt of stages) dealt.add(leaf.first, deals);
      held.push({ leaf, deals });
      const next = leaf.first + leaf.count;
      const endsSpan =
        next === block.first + block.count || cuts.some((cut) => leaf.first < cut && cut <= next);
      if (!endsSpan && held.length < leavesInTurn) continue;
      const stretch = ends.findIndex((end) => leaf.first < end);
      for (const run of runs) {
        for (let at = 0; at < held.length; at++) run.play(held[at].leaf, held[at].deals, at);
        if (endsSpan) run.endSpan(leaf, stretch);
      }
      held.length = 0;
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
