// Whether a certificate's figures are true of its scenario, and its verdicts of its figures.
import { InputError } from '../../core/errors.js';
import { grouped, percentOrDash } from '../../core/format.js';
import type { LendRunner } from '../../core/job.js';
import { sha256 } from '../../core/sha256.js';
import { LATEST_FORMAT } from '../../core/stored-format.js';
import { quote } from '../../core/text.js';
import { judgeCell, PLAY_CLAIM } from '../../hedgeem/checks.js';
import { offerOf } from '../../hedgeem/exact/offer.js';
import { theoryOf } from '../../hedgeem/exact/theory.js';
import { maxRoundWinOf } from '../../hedgeem/largest-round/largest-round.js';
import { EDGE_PARTS, type HouseEdge } from '../../hedgeem/returns/house-edge.js';
import type { Cell } from '../../hedgeem/rules/cell.js';
import { type Plan, readScenario } from '../../hedgeem/settings/scenario.js';
import type { CellResult } from '../../hedgeem/simulate/cell-result.js';
import { openScenario } from '../../settings/source.js';
import { type Evidenced, failed, passed, skipped, unchecked } from '../../stats/checks.js';
import { checksOfFigures } from '../cell-checks.js';
import { type Certificate, canonicalJson } from '../certificate.js';
import { JSON_FILE } from '../files.js';
import { type Findings, findingsOf } from '../findings.js';
import type { Submission } from '../grounds.js';
import { describeRule } from '../jurisdictions/judge.js';
import { type Profile, packagedProfile } from '../jurisdictions/profile.js';
import {
  backingEveryHand,
  type Measurements,
  measure,
  measureCells,
  playOn,
} from '../measurements.js';
import { FIELDS } from '../recorded.js';
import { Differences, type Standing } from './differences.js';
import { falsePasses } from './false-passes.js';

/** The recorded scenario as a plan, or why it is none. */
export function planOfRecord({
  scenario,
  scenarioHash,
  cells: recorded,
}: Certificate): Plan | string {
  try {
    const { name, rounds, cells } = readScenario({ ...openScenario(scenario), isRecord: true });
    if (sha256(canonicalJson(scenario)) === scenarioHash) {
      const netFromRound = recorded[0].houseNet?.firstRound;
      const { spreadFromRound } = recorded[0];
      return { name, seed: scenario.seed, rounds, cells, netFromRound, spreadFromRound };
    }
    return 'The scenario has changed: its hash is not the recorded scenarioHash.';
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return `The recorded scenario cannot be run: ${error.message}`;
  }
}

/** Each profile that claims to ship with this tool, but is not as this tool ships it. */
export function alteredProfiles({ jurisdictions }: Certificate): string[] {
  const rulesOf = (profile?: Profile): string =>
    profile?.rules.map(describeRule).join('; ') ?? 'none';
  return jurisdictions.flatMap((profile) => {
    const shipped = packagedProfile(profile.name);
    if (!profile.packaged || canonicalJson(profile) === canonicalJson(shipped ?? {})) return [];
    const rules = `it has ${rulesOf(profile)}, and this tool ${rulesOf(shipped)}`;
    return `Its rules for ${quote(profile.name)} are not those that this tool ships: ${rules}.`;
  });
}

const asJson = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value));

/** Fills in 0 for any part of the house edge that an earlier release did not record. */
function withWholeEdge<Figures extends { houseEdge: HouseEdge | null }>(figures: Figures): Figures {
  const none = Object.fromEntries(EDGE_PARTS.map(({ key }) => [key, 0]));
  return { ...figures, houseEdge: figures.houseEdge && { ...none, ...figures.houseEdge } };
}

/** The recorded figures, under the scenario's settings and whatever the exact tables give. */
async function restated(certificate: Certificate, plan: Plan): Promise<Measurements> {
  const fromTables = (cell: Cell, index: number) =>
    ({
      cell: index + 1,
      ...cell,
      rounds: plan.rounds,
      exactRtp: theoryOf(cell).exact?.rtp.toNumber() ?? null,
      ...offerOf(cell),
      maxRoundWin: maxRoundWinOf(cell),
    }) as CellResult;
  const known = await measureCells(plan, async ({ cells }) => cells.map(fromTables));
  const rejudged = <Figures extends CellResult>(
    recorded: CellResult,
    own: Figures,
    played: Cell,
  ): Figures => {
    const sure = Object.entries(own).filter(([, value]) => value !== undefined);
    const exact = recorded.exact && withWholeEdge(recorded.exact);
    const cell = { ...withWholeEdge(recorded), exact, ...Object.fromEntries(sure) } as Figures;
    const { verdict, checks } = judgeCell(PLAY_CLAIM, checksOfFigures(cell, played));
    // The recorded details are kept, since they hold advice that only a rerun could give.
    const statuses = checks.map((check, at) => ({
      ...check,
      details: cell.checks?.[at]?.details ?? [],
    }));
    return { ...cell, reasonCodes: cell.reasonCodes ?? [], verdict, checks: statuses };
  };
  const { games, cells, strategies, shuffle } = certificate;
  return {
    // Format 1 records no games: there, each cell stands for its own.
    games: known.games.map((game, at) =>
      rejudged(games?.[at] ?? cells[game.cell - 1], game, backingEveryHand(game)),
    ),
    cells: known.cells.map((cell, at) => rejudged(cells[at], cell, cell)),
    strategies,
    shuffle,
  };
}

const percentagesIn = (line: string | null): string[] => line?.match(/\d+(\.\d+)?%/g) ?? [];

/**
 * Another build may word the line for players otherwise, but its figures must be those that it
 * records. Format 1 has no range of bets, and gives the RTPs of strategies.
 */
function unfoundedFigures(certificate: Certificate, found: Findings): string[] {
  const { playerStatement, betRange, cells, strategies } = certificate;
  const today = percentagesIn(found.playerStatement);
  const rtps = [...cells, ...strategies].map(({ theoreticalRtp }) =>
    percentOrDash(theoreticalRtp, 2),
  );
  return percentagesIn(playerStatement)
    .filter((figure, at) =>
      betRange === undefined ? !rtps.includes(figure) : figure !== today[at],
    )
    .map((figure) => `It tells players ${figure}, which this release does not find.`);
}

function compared(certificate: Certificate, findings: Findings): Differences {
  const differences = new Differences();
  const [recorded, found] = [certificate, asJson(findings)].map(
    (each) => new Map(Object.entries(each)),
  );
  for (const key of new Set([...found.keys(), ...recorded.keys()])) {
    if (found.has(key) || !FIELDS.includes(key)) {
      differences.compare(recorded.get(key), found.get(key), [key]);
    }
  }
  for (const sentence of alteredProfiles(certificate)) differences.add('jurisdictions', sentence);
  if (certificate.formatVersion !== LATEST_FORMAT.certificate) {
    const claimed = `It names this build, which does not write format ${certificate.formatVersion}.`;
    differences.add('formatVersion', claimed);
  }
  for (const sentence of falsePasses(certificate)) differences.add('verdict', sentence, true);
  return differences;
}

const NOT_RERUN =
  '--quick skipped the rerun. The exact figures are right, and the verdicts follow from the rest';

export interface FiguresChecked {
  evidence: Evidenced;
  /** What this release concludes, under the profiles that it ships. */
  today?: Findings;
}

/** @param submission As this release judges it. */
export async function checkFigures(
  certificate: Certificate,
  plan: Plan,
  submission: Submission,
  standing: Standing,
  lendRunner: LendRunner | undefined,
): Promise<FiguresChecked> {
  const asShipped = (profile: Profile) =>
    (profile.packaged && packagedProfile(profile.name)) || profile;
  const rerun = await lendRunner?.((runner) => measure(plan, playOn(runner)));
  try {
    const measured = rerun ?? (await restated(certificate, plan));
    const findings = findingsOf(measured, submission);
    const differences = compared(certificate, findings);
    const same = `A rerun of ${grouped(plan.rounds)} rounds gives the same ${grouped(differences.compared)} recorded values.`;
    const unconfirmed = standing.isSignedByYourKey
      ? skipped(`${NOT_RERUN}, which your key signed.`)
      : unchecked(
          `${NOT_RERUN}, but nothing vouches for those: rerun it, or give the issuer's --public-key.`,
        );
    const doubts = unfoundedFigures(certificate, findings);
    const success = doubts.length > 0 ? unchecked(...doubts) : rerun ? passed(same) : unconfirmed;
    const jurisdictions = submission.jurisdictions.map(asShipped);
    return {
      evidence: differences.conclude(standing, success),
      today: findingsOf(measured, { ...submission, jurisdictions }),
    };
  } catch (error) {
    if (error instanceof InputError) throw error;
    // Only the outline of the JSON was checked when it was read.
    return { evidence: failed(`The figures in ${JSON_FILE} are too malformed to judge.`) };
  }
}
