import type { LendRunner } from '../../core/job.js';
import { VERSION } from '../../core/package.js';
import type { Rational } from '../../core/rational.js';
import { inputSetting, share } from '../../settings/setting.js';
import { parseSmallShare, within } from '../../settings/values.js';
import { worstVerdict } from '../../stats/verdict.js';
import { offerOf } from '../exact/offer.js';
import { type Theory, theoryOf, whySampled } from '../exact/theory.js';
import { targetReasons, whyNoBet } from '../findings.js';
import { beatableWarnings, withGates } from '../gates.js';
import { betBounds } from '../returns/extremes.js';
import type { Cell } from '../rules/cell.js';
import type { Scenario } from '../settings/scenario.js';
import type { CellResult, StageResult } from '../simulate/cell-result.js';
import { RTP_FORMAT, type RtpCell, type RtpFigure, type RtpResult } from './result.js';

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

function rtpCell(cell: Cell, index: number, theory: Theory, sampled?: CellResult): RtpCell {
  const { exact } = theory;
  const figure = sampled ? sampledFigure(sampled) : exactFigure(exact?.rtp);
  const { houseEdge = null, topAward = null } = sampled ?? exact ?? {};
  const reasons = exact
    ? targetReasons(cell, exact.rtp.toNumber(), exact.houseEdge)
    : (sampled?.reasonCodes ?? [whyNoBet(cell)]);
  const offer = offerOf(cell);
  const { worstBet, bestBet } = offer ?? betBounds(cell);
  return {
    cell: index + 1,
    ...cell,
    ...figure,
    low: sampled?.theoreticalLow ?? figure.rtp,
    high: sampled?.theoreticalHigh ?? figure.rtp,
    houseEdge,
    topAward,
    ...withGates(cell, { ...sampled, offer }, reasons),
    stages: theory.stages.map(({ stage, isExact, rtp }, at) => ({
      stage,
      ...(sampled && !isExact ? sampledFigure(sampled.stages[at]) : exactFigure(rtp)),
    })),
    whySampled: theory.whySampled,
    minBetRtp: worstBet?.rtp ?? null,
    maxBetRtp: bestBet?.rtp ?? null,
    worstBet,
    bestBet,
    topOdds: offer ? offer.topOdds : (topAward?.odds ?? null),
    tables: offer?.tables ?? [],
    ...beatableWarnings(cell, { ...sampled, offer }),
  };
}

/** @param lendRunner Called only if some cell must be sampled. */
export async function rtpOf(scenario: Scenario, lendRunner: LendRunner): Promise<RtpResult> {
  const toSample = { ...scenario, cells: scenario.cells.filter(whySampled) };
  const sample =
    toSample.cells.length > 0
      ? await lendRunner(async (runner) =>
          (await import('./sampled.js')).sampleOf(toSample, runner),
        )
      : undefined;
  const cells = scenario.cells.map((cell, index) =>
    rtpCell(cell, index, theoryOf(cell), sample?.cells[toSample.cells.indexOf(cell)]),
  );
  return {
    formatVersion: RTP_FORMAT,
    version: VERSION,
    name: scenario.name,
    seed: sample?.seed ?? null,
    rounds: sample?.rounds ?? null,
    verdict: worstVerdict(cells.map((cell) => cell.verdict)),
    cells,
  };
}
