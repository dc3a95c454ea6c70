// Every kind of job. A thread loads only the code of the kind that it is given.
import type { BlockRunner } from './core/job.js';
import type { SpecSchemas } from './runner/cluster/messages.js';

type RunnerMaker = (spec: never) => BlockRunner<unknown>;

const JOBS: Record<string, () => Promise<RunnerMaker>> = {
  hedgeem: async () => (await import('./hedgeem/simulate/block-runner.js')).simulationRunner,
  bankroll: async () => (await import('./hedgeem/bankroll/play-block.js')).blockPlayer,
  solve: async () => (await import('./hedgeem/returns/counted-deals.js')).blockCounter,
  ring: async () => (await import('./ring/simulate/tally.js')).ringRunner,
  exact: async () => (await import('./hedgeem/exact/count/counter.js')).countRunner,
  'bet-log': async () => (await import('./audit/bet-log/writer.js')).betLogRunner,
  'odds-table': async () => (await import('./audit/odds-table/generate.js')).tableRunner,
};

/** The kinds that a cluster runs. A worker takes a job only if its spec fits the kind's schema. */
export async function specSchemas(): Promise<SpecSchemas> {
  const { simulationSchema } = await import('./settings/schema.js');
  return {
    hedgeem: simulationSchema((await import('./hedgeem/settings/cell-settings.js')).CELL_SETTINGS),
    ring: simulationSchema((await import('./ring/simulate/settings.js')).RING_SETTINGS),
    exact: (await import('./hedgeem/exact/count/schema.js')).COUNT_SCHEMA,
  };
}

export async function createRunner(kind: string, spec: unknown): Promise<BlockRunner<unknown>> {
  if (!Object.hasOwn(JOBS, kind)) throw new Error(`"${kind}" is not a kind of job`);
  return (await JOBS[kind]())(spec as never);
}
