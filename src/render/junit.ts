import type { Verdict } from '../stats/checks.js';
import { element, escaped } from './markup.js';

export interface TestCase {
  name: string;
  /**
   * INCONCLUSIVE is written as an error, so that no CI server shows it as a pass. SKIPPED is for a
   * check that could not be made, and on which the command's verdict does not rest.
   */
  verdict: Verdict | 'SKIPPED';
  /** Why it did not pass, a line each. */
  reasons?: readonly string[];
}

const TAGS = { FAIL: 'failure', INCONCLUSIVE: 'error', SKIPPED: 'skipped' };

function testCase(classname: string, { name, verdict, reasons = [] }: TestCase): string {
  if (verdict === 'PASS') return element('testcase', null, { classname, name });
  const outcome = element(TAGS[verdict], reasons.map(escaped).join('\n'), {
    type: verdict === 'SKIPPED' ? undefined : verdict,
    message: reasons[0] ?? verdict,
  });
  return element('testcase', [outcome], { classname, name });
}

/**
 * A JUnit XML report with one suite.
 * @param properties Facts of the run, such as how many rows it read.
 */
export function junitReport(
  suite: string,
  cases: readonly TestCase[],
  properties: Record<string, string | number> = {},
): string {
  const facts = Object.entries(properties).map(([name, value]) =>
    element('property', null, { name, value }),
  );
  const count = (verdict: TestCase['verdict']): number =>
    cases.filter((test) => test.verdict === verdict).length;
  const totals = { tests: cases.length, failures: count('FAIL'), errors: count('INCONCLUSIVE') };
  const content = cases.map((test) => testCase(suite, test));
  if (facts.length > 0) content.unshift(element('properties', facts));
  const skipped = count('SKIPPED') || undefined;
  const only = element('testsuite', content, { name: suite, ...totals, skipped });
  const root = element('testsuites', [only], { name: 'hedgeem-rtp', ...totals });
  return `<?xml version="1.0" encoding="UTF-8"?>\n${root}\n`;
}
