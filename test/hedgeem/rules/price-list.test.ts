import { expect, test } from 'vitest';
import { StageRules } from '../../../dist/hedgeem/rules/stage-rules.js';
import { cellOf } from '../../support/simulation.js';

test.each([
  { rounding: 'ladder' },
  { rounding: 'none', maxOdds: 12.5 },
  { rounding: 'nearest:0.5', maxOdds: 40, houseMargin: '-2%' },
])('with %j, a price and the end of its formula do not depend on the order of asking', (keys) => {
  for (const stage of ['PRE-FLOP', 'POST-FLOP']) {
    const fresh = () => new StageRules(cellOf(keys), stage, 4);
    const { boards } = fresh();
    const counts = Array.from({ length: 300 }, (_, at) => Math.round(boards ** (at / 299)));
    const answers = (order) => {
      const rules = fresh();
      return new Map(order.map((count) => [count, [rules.odds(count), rules.formulaEnd(count)]]));
    };
    const rising = answers(counts);
    expect(answers(counts.toReversed())).toEqual(rising);
    expect(answers(counts.map((_, at) => counts[(at * 131) % 300]))).toEqual(rising);
  }
});
