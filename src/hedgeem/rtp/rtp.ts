import type { LendRunner } from '../../core/job.js';
import { VERSION } from '../../core/package.js';
import { inputSetting, share } from '../../settings/setting.js';
import { parseSmallShare, within } from '../../settings/values.js';
import { worstVerdict } from '../../stats/verdict.js';
import { offerOf } from '../exact/offer.js';
import { type Theory, theoryOf } from '../exact/theory.js';
import {
  beatableWarnings,
  exactlyOffTarget,
  judgement,
  warningFields,
  whyNoBet,
} from '../findings.js';
import { type Dealt, withGates } from '../gates.js';
import { betBounds, unranked } from '../returns/extremes.js';
import type { Cell } from '../rules/cell.js';
import type { Scenario } from '../settings/scenario.js';
import { exactFigure, type Play, RTP_FORMAT, type RtpCell, type RtpResult } from './result.js';

export const MAX_DRIFT = inputSetting<number, '--max-drift <share>'>({
  flag: '--max-drift <share>',
  help: 'how far RTP may move from the baseline',
  ...share(within(parseSmallShare, { from: 0, to: 1 })),
  default: 0.0001,
});

function exactPlay(cell: Cell, { exact, stages }: Theory): Play {
  const figure = exactFigure(exact?.rtp ?? null);
  const faults = exact && exactlyOffTarget(cell, exact.rtp.toNumber(), exact.houseEdge);
  return {
    ...figure,
    low: figure.rtp,
    high: figure.rtp,
    houseEdge: exact?.houseEdge ?? null,
    topAward: exact?.topAward ?? null,
    ...(faults
      ? judgement(faults.length > 0 ? 'FAIL' : 'PASS', faults)
      : judgement('INCONCLUSIVE', [whyNoBet(cell)])),
    stages: stages.map(({ stage, rtp }) => ({ stage, ...exactFigure(rtp) })),
  };
}

function rtpCell(
  cell: Cell,
  index: number,
  theory: Theory,
  sampled?: { play: Play; dealt: Dealt },
): RtpCell {
  const play = sampled?.play ?? exactPlay(cell, theory);
  const offer = offerOf(cell);
  const worstBet = offer ? offer.worstBet : unranked(betBounds(cell).worst);
  const bestBet = offer ? offer.bestBet : unranked(betBounds(cell).best);
  return {
    cell: index + 1,
    ...cell,
    ...play,
    ...withGates(play, cell, offer, sampled?.dealt),
    whySampled: theory.whySampled,
    minBetRtp: worstBet?.rtp ?? null,
    maxBetRtp: bestBet?.rtp ?? null,
    worstBet,
    bestBet,
    topOdds: offer ? offer.topOdds : (play.topAward?.odds ?? null),
    tables: offer?.tables ?? [],
    ...warningFields(beatableWarnings(offer, bestBet, sampled?.dealt.best ?? null)),
  };
}

/** @param lendRunner Called only if some cell must be sampled. */
export async function rtpOf(scenario: Scenario, lendRunner: LendRunner): Promise<RtpResult> {
  const theories = new Map(scenario.cells.map((cell) => [cell, theoryOf(cell)]));
  const toSample = new Map([...theories].filter(([, theory]) => theory.whySampled));
  const sample =
    toSample.size > 0
      ? await lendRunner(async (runner) =>
          (await import('./sampled.js')).sampledPlay(scenario, toSample, runner),
        )
      : undefined;
  const cells = [...theories].map(([cell, theory], index) =>
    rtpCell(cell, index, theory, sample?.plays.get(cell)),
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
