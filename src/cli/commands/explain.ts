import { InputError } from '../../core/errors.js';
import { counted, grouped } from '../../core/format.js';
import { MAX_ROUNDS } from '../../core/job.js';
import { gameOf } from '../../games.js';
import { ODDS_FORMAT } from '../../hedgeem/settings/read-pay-table.js';
import { jsonText } from '../../render/json.js';
import { option } from '../../settings/options.js';
import { ROUND } from '../../settings/run-options.js';
import { parseWhole } from '../../settings/values.js';
import { declareCommand } from '../command.js';
import { JSON_FLAG, required, withDefault } from '../flags.js';

export const define = declareCommand({
  description:
    'Deal one round of a run again, and show its cards, prices, bets and payouts. A hand of a ring game is printed as PHH.',
  arguments: { '[scenario]': "a run's result.json, or a scenario with a seed" },
  options: {
    round: required(ROUND),
    cell: withDefault(
      option('--cell <number>', 'from 1', (text) => parseWhole(text, 1, MAX_ROUNDS)),
      1,
    ),
    oddsFormat: ODDS_FORMAT,
    json: JSON_FLAG,
  },
  settings: ['seed'],
  help: { seed: 'the seed, for a scenario that has none' },
  examples: ['explain reports/rtp-97/result.json --round 12345 --cell 2'],
  async run({
    args: [given],
    options: { round, cell, json },
    flags,
    sourceOf,
  }): Promise<undefined> {
    if (given === undefined) {
      throw new InputError("name a run's result.json, or a scenario with a seed.", 'explain');
    }
    const source = sourceOf(given);
    const game = await gameOf(source);
    const { seed, rounds, precision, cells } = game.read(source, flags);
    if (seed === undefined) {
      throw new InputError(
        "it has no seed, so its cards are unknown. Give the run's result.json, or --seed.",
        source.place,
      );
    }
    // Only a pilot run could tell how long a run with a precision was.
    if (precision === undefined && round >= rounds) {
      throw new InputError(
        `this run's rounds are numbered 0 to ${grouped(rounds - 1)}.`,
        '--round',
      );
    }
    if (cell > cells.length) {
      const has = counted(cells.length, 'cell');
      throw new InputError(`this run has ${has}, numbered from 1.`, '--cell');
    }
    const [data, text] = game.explain(seed, { cell, ...cells[cell - 1] }, round);
    process.stdout.write(json ? jsonText({ seed, cell, ...data }) : `${text}\n`);
  },
});
