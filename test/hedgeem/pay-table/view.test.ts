import { expect, test } from 'vitest';
import { chancesAt } from '../../../dist/hedgeem/exact/chances.js';
import { payLinesOf } from '../../../dist/hedgeem/pay-table/lines.js';
import { payTableView } from '../../../dist/hedgeem/pay-table/view.js';
import { readScenario } from '../../../dist/hedgeem/settings/scenario.js';
import { terminalText } from '../../../dist/render/terminal.js';
import { openScenario } from '../../../dist/settings/source.js';

test('a table that people read opens with the longest price that a deal gives', () => {
  const [cell] = readScenario(openScenario({ hands: 2, stages: 'hole', rounding: 'ladder' })).cells;
  const lines = payLinesOf(cell, 'PRE-FLOP', chancesAt(2, 'PRE-FLOP'));
  const text = terminalText(payTableView(lines));
  // Kd2h against KhKc has the fewest boards, 100,017, and so the price of 16.
  expect(text.split('\n')[2]).toMatch(/^ *97,703 to 103,808 +16 /);
  expect(text).toContain(`Left out: ${lines.filter(({ odds }) => odds > 16).length} rows`);
});

test('one bet in 218,752 wins at 700, on the flop and the ladder', () => {
  const [cell] = readScenario(openScenario({ rounding: 'ladder' })).cells;
  const lines = payLinesOf(cell, 'POST-FLOP', chancesAt(4, 'POST-FLOP'));
  expect(terminalText(payTableView(lines))).toMatch(/ 700 .* 1 in 218,752 /);
});
