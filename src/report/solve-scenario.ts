import { stringify } from 'yaml';
import { scenarioDocument } from '../scenario/document.js';
import type { SolveResult } from '../workbench/solve/solve.js';
import { jsonText } from './json.js';

const HEADING = '# Margins found by hedgeem-rtp solve. Run this file with hedgeem-rtp simulate.\n';

/** The solved cells as a scenario. Each cell states its margin, even if all have the same. */
export function solvedScenario(result: SolveResult, format: 'json' | 'yaml'): string {
  const { houseMargin, cells, ...shared } = scenarioDocument(result);
  const document = { ...shared, cells: cells.map((cell) => ({ houseMargin, ...cell })) };
  if (format === 'json') return jsonText(document);
  return HEADING + stringify(document, { aliasDuplicateObjects: false });
}
