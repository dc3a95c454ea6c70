import type { LendRunner } from '../../core/job.js';
import { VERSION } from '../../core/package.js';
import type { Rational } from '../../core/rational.js';
import { judgeCells } from '../../render/verdicts.js';
import { inputSetting, share } from '../../settings/setting.js';
import { parseSmallShare, within } from '../../settings/values.js';
import {
  type CellEvidence,
  everyStageCheck,
  judgeCell,
  noBets,
  RTP_CLAIM,
  targetCheck,
} from '../checks.js';
import { isCounted, offerOf } from '../exact/offer.js';
import { oneBetAt } from '../exact/one-bet.js';
import { theoryOf, whySampled } from '../exact/theory.js';
import { beatableWarnings, gateChecks } from '../gates.js';
import { maxRoundWinOf } from '../largest-round/largest-round.js';
import type { Cell } from '../rules/cell.js';
import type { Scenario } from '../settings/scenario.js';
import type { CellResult, StageResult } from '../simulate/cell-result.js';
import {
  type FurtherCheck,
  RTP_FORMAT,
  type RtpCell,
  type RtpFigure,
  type RtpFigures,
  type RtpResult,
} from './result.js';
import type { SampledCell } from './sampled.js';

export const MAX_DRIFT = inputSetting<number, '--max-drift <share>'>({
  flag: '--max-drift <share>',
  help: 'how far RTP may move from the baseline',
  ...share(within(parseSmallShare, { from: 0, to: 1 })),
  default: 0.0001,
});

function exactFigure(rtp?: Rational | null): RtpFigure {
  return { exact: true, rtp: rtp?.toNumber() ?? null, fraction: rtp?.toFraction() ?? null };
}

function sampledFigure({ theoreticalRtp }: CellResult | StageResult): RtpFigure {
  return { exact: false, rtp: theoreticalRtp, fraction: null };
}

function figuresOf(cell: Cell, index: number, sampled?: SampledCell) {
  const theory = theoryOf(cell);
  const { exact } = theory;
  const figure = sampled ? sampledFigure(sampled) : exactFigure(exact?.rtp);
  const { houseEdge = null, topAward = null } = sampled ?? exact ?? {};
  const offer = offerOf(cell);
  const stages = theory.stages.map(({ stage, isExact, rtp }, at) => ({
    stage,
    ...(sampled && !isExact ? sampledFigure(sampled.stages[at]) : exactFigure(rtp)),
    singleBet: oneBetAt(cell, stage),
  }));
  const known = { ...sampled, ...offer };
  const figures: RtpFigures = {
    cell: index + 1,
    ...cell,
    ...figure,
    low: sampled?.theoreticalLow ?? figure.rtp,
    high: sampled?.theoreticalHigh ?? figure.rtp,
    houseEdge,
    topAward,
    maxRoundWin: maxRoundWinOf(cell),
    stages,
    whySampled: theory.whySampled,
    ...offer,
    topOdds: isCounted(offer) ? offer.topOdds : (topAward?.odds ?? null),
    ...beatableWarnings(cell, known),
  };
  const betAt = stages.filter(({ rtp }) => rtp !== null).map(({ stage }) => stage);
  const checks: CellEvidence = {
    target: exact
      ? targetCheck(cell, exact.rtp.toNumber(), exact.houseEdge)
      : (sampled?.target ?? noBets(cell)),
    'every-stage': everyStageCheck(cell, betAt),
    ...gateChecks(cell, known),
  };
  return { figures, checks };
}

/** @param lendRunner Called only if some cell must be sampled. */
export async function rtpOf(
  scenario: Scenario,
  lendRunner: LendRunner,
  further: readonly FurtherCheck[] = [],
): Promise<RtpResult> {
  const toSample = { ...scenario, cells: scenario.cells.filter(whySampled) };
  const sample =
    toSample.cells.length > 0
      ? await lendRunner(async (runner) =>
          (await import('./sampled.js')).sampleOf(toSample, runner),
        )
      : undefined;
  const found = scenario.cells.map((cell, index) =>
    figuresOf(cell, index, sample?.cells[toSample.cells.indexOf(cell)]),
  );
  const more = further.map((check) => check(found.map(({ figures }) => figures)));
  const cells = found.map(({ figures, checks }, at): RtpCell => {
    for (const { cells } of more) {
      Object.assign(figures, cells[at].fields);
      Object.assign(checks, cells[at].checks);
    }
    return { ...figures, ...judgeCell(RTP_CLAIM, checks) };
  });
  return {
    formatVersion: RTP_FORMAT,
    version: VERSION,
    name: scenario.name,
    seed: sample?.seed ?? null,
    rounds: sample?.rounds ?? null,
    ...judgeCells(cells),
    cells,
    ...Object.assign({}, ...more.map(({ fields }) => fields)),
  };
}
