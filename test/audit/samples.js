// Tables and logs made in this process, without the cost of starting the command.
import { betLogChunks, betLogRunner } from '../../dist/audit/bet-log-writer.js';
import { tableChunks, tableRunner } from '../../dist/audit/table/generate.js';
import { readScenario } from '../../dist/scenario/scenario.js';
import { openScenario } from '../../dist/scenario/source.js';

export const LADDER = { houseMargin: 0.03, rounding: 'ladder', maxOdds: null };

export const cellOf = (settings = {}) => readScenario(openScenario(settings)).cells[0];

async function textOf(chunksOf, spec, createRunner) {
  const runner = {
    async *blocks({ rounds, blockRounds, spec: sent }) {
      const run = createRunner(sent);
      for (let first = 0; first < rounds; first += blockRounds) {
        yield run({ first, count: Math.min(blockRounds, rounds - first) });
      }
    },
  };
  let text = '';
  for await (const chunk of chunksOf(spec, runner)) text += chunk;
  return text;
}

export const logText = (cell, rounds, seed = 'log') =>
  textOf(betLogChunks, { seed, rounds, cells: [cell] }, betLogRunner);

export const tableText = (format, spec = {}) =>
  textOf(
    tableChunks,
    { seed: 'table', deals: 3, hands: 4, pricing: LADDER, format, ...spec },
    tableRunner,
  );

/** Only for CSV without quotes. */
export function recordsOf(csv) {
  const [names, ...rows] = csv
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));
  return rows.map((cells) => Object.fromEntries(names.map((name, index) => [name, cells[index]])));
}

export function csvOf(records, names = Object.keys(records[0]), separator = ',') {
  const rows = [names, ...records.map((record) => names.map((name) => record[name]))];
  return rows.map((cells) => `${cells.join(separator)}\n`).join('');
}

/** Every other row and then the rest, so that no two neighbours stay together. */
export const scattered = (rows) =>
  [0, 1].flatMap((half) => rows.filter((_, index) => index % 2 === half));
