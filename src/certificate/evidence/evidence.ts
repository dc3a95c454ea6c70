// Whether the result of a test on real software vouches for the game that is certified.
import { isDeepStrictEqual } from 'node:util';
import type { Provenance } from '../../audit/provenance.js';
import { grouped } from '../../core/format.js';
import { listOf } from '../../core/text.js';
import { payRowsOf } from '../../hedgeem/pay-table/lines.js';
import type { Cell } from '../../hedgeem/rules/cell.js';
import { type Pricing, pricingAt } from '../../hedgeem/rules/pricing.js';
import type { BettingStage } from '../../hedgeem/rules/stages.js';
import { pricingText } from '../../hedgeem/settings/labels.js';
import type { Verdict } from '../../stats/checks.js';
import { worstVerdict } from '../../stats/verdict.js';
import { readTestResult, type TestResult } from './results.js';

/** A result as the certificate's folder holds it. */
export interface Enclosure {
  file: string;
  text: string;
}

/** What certificate.json records of an enclosure. */
export interface Evidence extends Omit<Provenance, 'settings'> {
  file: string;
  verdict: Verdict;
  /** The cells whose settings it was checked against. */
  cells: number[];
  /** What was tested, and what was left out. */
  scope: string;
  /** Why it is not a PASS. */
  reasons: string[];
}

const LIMITS = {
  minStake: 'a least stake',
  stakeStep: 'a stake step',
  maxStakePerHand: 'a limit on a hand',
} as const;

/** A pay table matches the margin and rounding that it was written from. */
function pricesAlike(pricing: Pricing, cell: Cell, stage: BettingStage): boolean {
  const cells = [cell, { ...cell, ...pricing }];
  const [ours, theirs] = cells.map((each) => pricingAt(each, stage, cell.hands));
  if (isDeepStrictEqual(ours, theirs)) return true;
  if (!ours.payTable && !theirs.payTable) return false;
  return isDeepStrictEqual(payRowsOf(cells[0], stage), payRowsOf(cells[1], stage));
}

function otherSettings({ command, settings }: TestResult, cell: Cell): string[] {
  const { pricing, hands, stages } = settings;
  // A table prices the stages with cards showing, whether or not they take bets.
  const isTable = command === 'table check';
  const wanted = cell.activeBettingStages.filter((stage) => !isTable || stage !== 'ANTE-BET');
  const held = stages?.filter((stage) => !isTable || wanted.includes(stage));
  const differences = [
    hands &&
      !hands.includes(cell.hands) &&
      `${listOf(hands.map(String), 'and') || 'no'} hands, not ${cell.hands}`,
    stages &&
      (wanted.length === 0 || `${held}` !== `${wanted}`) &&
      `stages ${stages.join('+')}, not ${cell.activeBettingStages.join('+')}`,
    pricing &&
      !wanted.every((stage) => pricesAlike(pricing, cell, stage)) &&
      `${pricingText(pricing)}, not ${pricingText(cell)}`,
    ...(Object.keys(LIMITS) as (keyof typeof LIMITS)[]).map((key) => {
      const limit = settings[key] ?? cell[key];
      return (
        limit !== cell[key] && `${LIMITS[key]} of ${grouped(limit)}p, not ${grouped(cell[key])}p`
      );
    }),
  ].filter(Boolean);
  return differences.length > 0 ? [`It is for other settings: ${differences.join('; ')}.`] : [];
}

const said = (sentences: readonly (string | false)[] = []): string[] =>
  sentences.filter((sentence) => sentence !== false);

/** Evidence that failed is a FAIL. Any other that does not vouch for a cell is inconclusive. */
export function judgeEvidence({ file, text }: Enclosure, cells: readonly Cell[]): Evidence {
  const result = readTestResult(text);
  const { command, toolVersion, files, verdict: stated } = result;
  const [faults, doubts] = [said(result.faults), said(result.doubts)];
  const found = faults.length > 0 ? 'FAIL' : doubts.length > 0 ? 'INCONCLUSIVE' : 'PASS';
  const isEdited = worstVerdict([stated, found]) !== stated;
  const misfits = cells.map((cell) => [
    ...otherSettings(result, cell),
    ...said(result.misfits?.(cell)),
  ]);
  const matching = misfits.flatMap((each, index) => (each.length === 0 ? index + 1 : []));
  const reasons = said([
    isEdited && `It says ${stated}, which its own findings contradict: it was edited.`,
    !isEdited && stated !== found && `Its own verdict is ${stated}.`,
    ...faults,
    ...doubts,
    ...said(result.gaps),
    ...(matching.length === 0 ? misfits[0] : []),
  ]);
  const verdict = worstVerdict([
    isEdited ? 'FAIL' : stated,
    reasons.length > 0 ? 'INCONCLUSIVE' : 'PASS',
  ]);
  const scope = said(result.scope).join(' ');
  return { file, command, toolVersion, files, verdict, cells: matching, scope, reasons };
}
