import { beforeAll, expect, it } from 'vitest';
import { certificateReport } from '../../dist/certificate/view/document.js';
import { certificateSummary } from '../../dist/certificate/view/front-page.js';
import { reasonsForReader } from '../../dist/certificate/view/rows.js';
import { LABELS } from '../../dist/hedgeem/settings/labels.js';
import { blocksOf, plainText } from '../../dist/render/blocks.js';
import { terminalText } from '../../dist/render/terminal.js';
import { issueHere } from '../support/certificates.js';
import { simulateHere } from '../support/simulation.js';

const textOf = (blocks) => terminalText(blocks).replace(/\s+/g, ' ');

let certificate;
let report;

beforeAll(async () => {
  // The strategy's name claims to be the game's.
  const strategy = { name: 'all-hands', minValue: '96.9%' };
  const keys = { rounding: 'ladder', rounds: 20_000, seed: 'view', strategy };
  ({ certificate } = await issueHere(keys, { profiles: ['gli-19,nevada,uk'] }));
  report = certificateReport(certificate);
});

it("page one and the terminal lead with the game's RTP, and say that it is a model's", () => {
  expect(report.headlines[1].value).toMatch(/^91\.\d{4}%$/);
  expect(report.headlines[2]).toMatchObject({ label: 'Top award', value: '£700.00' });
  expect(report.headlines[0].label).toBe('Verdict: model alone');
  expect(report.headlines[3]).toMatchObject({ label: 'Most a round pays', value: '£105,000.00' });
  const summary = textOf(certificateSummary(certificate, 'cert'));
  expect(summary).toMatch(/^[^%]*exact RTP 91\./);
  for (const text of [textOf(report.front), summary]) {
    expect(text).toMatch(
      /minValue=0.969\) returns 96\.96\d%\. That is its own RTP, not the game’s/,
    );
    expect(text).toMatch(/a model of the game.*The operator’s software was not tested/);
  }
});

it('a rule is named by its clause and its test, and one that cannot fail is a note', () => {
  const { rows } = blocksOf(report.front).find(({ kind }) => kind === 'table');
  expect(rows.slice(-5).map(([subject, , result]) => [subject, plainText(result)])).toEqual([
    ['GLI-19 v3.0, 4.7.1: at least 75% under the best-value strategy', 'PASS'],
    [
      'GLI-19 v3.0, 4.7.3: the top award at least once in 100,000,000 rounds, or its odds shown',
      'PASS',
    ],
    ['Nevada, Regulation 14.040(1)(a): at least 75% on each wager', 'FAIL'],
    ['United Kingdom, RTS 3C: RTP must be disclosed', 'note'],
    ['GLI-19: other clauses', 'note'],
  ]);
  expect(textOf(report.sections)).toContain('RTP must be disclosed Result note');
});

it("the game's PAR sheet comes first, and its top award is the true one", () => {
  const [game, strategy] = blocksOf(report.appendices).map(textOf);
  expect(game).toMatch(/Figures of the game.*Exact RTP 91\..*Theoretical RTP 91\..*Top award £700/);
  expect(strategy).toMatch(/Figures of strategy .* not of the game.*Theoretical RTP 96\./);
});

it('the rules list every setting that is in use', () => {
  const rules = textOf(blocksOf(report.sections)[0]);
  for (const { title, value, phrase } of Object.values(LABELS)) {
    const [cell] = certificate.cells;
    expect(rules.includes(`${title} ${value(cell)}`)).toBe(phrase(cell) !== '');
  }
});

it("the PDF's reasons leave out advice about flags and commands", () => {
  const cells = [
    { houseMargin: '5%' },
    { strategy: 'longshot' },
    { tolerance: '0%' },
    { rounding: 'ladder' },
  ];
  const results = simulateHere({ rounds: 1000, seed: 'reasons', cells });
  for (const cell of results.slice(0, 2)) expect(cell.reasons.join()).toContain('--');
  for (const cell of results) expect(reasonsForReader(cell)).toMatch(/^((?!--|command).)+\.$/);
});
