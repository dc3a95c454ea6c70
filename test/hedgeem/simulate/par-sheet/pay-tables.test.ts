import { expect, it } from 'vitest';
import { payTables } from '../../../../dist/hedgeem/simulate/par-sheet/pay-tables.js';
import { terminalText } from '../../../../dist/render/terminal.js';
import { simulateHere } from '../../../support/simulation.js';

const printed = (keys) =>
  terminalText(payTables(simulateHere({ stages: 'TURN', rounds: 1, ...keys }), true));

it('cells that price alike share a table, which has chances only where they are counted', () => {
  const sweep = { hands: [3, 5], strategy: ['all-hands', 'random'] };
  const text = printed({ rounding: 'floor:1', sweep });
  // 97% of the fair price on one board of 42 is 40.74, and on one of 38 is 36.86.
  expect(text).toMatch(/Cells 1-2: 3 hands, TURN.*Offered.*\n +1 +40 .* 95\.24%/s);
  expect(text).toMatch(/Cells 3-4: 5 hands, TURN.*Price\n[─ ]+\n +1 +36\n/s);
});

it('goes by bands past 200 prices, and says why a table is not printed', () => {
  const fine = { stages: 'POST-FLOP', rounding: 'floor:0.001' };
  expect(printed({ hands: 2, ...fine })).toMatch(/go\s+by\s+bands.*\n +1\.001 to 1\.\d+ +1 in/s);
  expect(printed({ hands: 5, ...fine })).toMatch(/rows,\s+too\s+many\s+to\s+print/);
  expect(printed({ hands: 5 })).toMatch(/Each price is/);
});

it('leaves out the prices that no deal gives', () => {
  // The worst of two hands still wins or ties on over 5% of boards, so no price reaches 20.
  const [, longest] = /─\n.* (\d+) +\S+%/.exec(
    printed({ hands: 2, stages: 'PRE-FLOP', rounding: 'ladder' }),
  );
  expect(Number(longest)).toBeLessThan(20);
});
