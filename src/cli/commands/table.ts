import { extname } from 'node:path';
import type { Command } from 'commander';
import { checksWithFindings, tableCheckView } from '../../audit/odds-table/check-view.js';
import { POOL_CLAIM, TABLE_CLAIM } from '../../audit/odds-table/checks.js';
import { DIFF_CLAIM, diffTables } from '../../audit/odds-table/diff.js';
import { tableDiffView } from '../../audit/odds-table/diff-view.js';
import { TABLE_FORMATS, type TableFormat, tableChunks } from '../../audit/odds-table/generate.js';
import { checkAsRequested, TABLE_KEYS, TABLE_OPTIONS } from '../../audit/odds-table/request.js';
import { limitedReadingOptions } from '../../audit/reading-options.js';
import { InputError } from '../../core/errors.js';
import { counted } from '../../core/format.js';
import { MAX_ROUNDS } from '../../core/job.js';
import { findName } from '../../core/text.js';
import { writeStream } from '../../files/write.js';
import { PRICING_KEYS, pricingOf } from '../../hedgeem/rules/pricing.js';
import { pricingText } from '../../hedgeem/settings/labels.js';
import { AS_PRICED } from '../../hedgeem/settings/scenario.js';
import { list } from '../../render/blocks.js';
import { freshSeed } from '../../settings/common-settings.js';
import { agreedCell } from '../../settings/one-cell.js';
import { option, wordOption } from '../../settings/options.js';
import { WORKERS } from '../../settings/run-options.js';
import { parseWhole } from '../../settings/values.js';
import { declareCommand } from '../command.js';
import { JSON_FLAG, required, SCENARIO_FLAG, withDefault } from '../flags.js';
import { examplesHelp } from '../help.js';
import { claimFile } from '../outputs.js';
import { withReadingProgress } from '../progress.js';
import { readingFlags } from '../reading-flags.js';
import { withRunner } from '../running.js';

const DEFAULT_DEALS = 100;
const TABLE_FILE = 'CSV, xlsx, JSON or JSON Lines';
const READING_FLAGS = readingFlags('odds_rounded=Offer');

const EXAMPLES = {
  generate: 'table generate --deals 200 --seed 42 --rounding ladder --out odds.json',
  check: 'table check odds.json --margin 3% --rounding ladder --junit odds.xml',
  diff: 'table diff released.json odds.json',
};

function formatOfName(out: string): TableFormat {
  const extension = extname(out)
    .slice(1)
    .replace(/^ndjson$/i, 'jsonl');
  const format = findName(extension || 'csv', TABLE_FORMATS);
  if (format) return format;
  throw new InputError('name a .csv, .json or .jsonl file, or choose with --format.', out);
}

const generate = declareCommand({
  description: 'Write exact chances and prices for every hand and stage.',
  arguments: { '[scenario]': 'take the hands and the pricing from a scenario' },
  options: {
    out: required(option('--out <file>', 'a .csv, .json or .jsonl file')),
    deals: withDefault(
      option('--deals <count>', 'how many games', (text) => parseWhole(text, 1, MAX_ROUNDS)),
      DEFAULT_DEALS,
    ),
    format: wordOption('--format', TABLE_FORMATS, 'default: from the name of the file'),
    json: JSON_FLAG,
    workers: WORKERS,
  },
  settings: ['seed', 'hands', ...PRICING_KEYS, 'targetRtp'],
  help: { targetRtp: 'in place of a margin: sets it to 100% less this' },
  examples: [EXAMPLES.generate],
  async run({ args: [given], options, flags, scenarioOf }) {
    const scenario = scenarioOf(given, AS_PRICED);
    if ('--target' in flags && !scenario.unstated.includes('houseMargin')) {
      throw new InputError(
        'it would only set the margin, and the prices are given already.',
        '--target',
      );
    }
    const cell = agreedCell(scenario, [...PRICING_KEYS, 'hands'], 'table generate');
    const { deals, out, format = formatOfName(out) } = options;
    const seed = scenario.seed ?? freshSeed();
    const spec = { seed, deals, hands: cell.hands, pricing: pricingOf(cell), format };
    await claimFile(out, '--out');
    await withRunner(options, (runner) => writeStream(out, tableChunks(spec, runner)));
    const games = `${counted(deals, 'game')} of ${spec.hands} hands`;
    return {
      result: { formatVersion: 1, file: out, ...spec },
      view: () => list([`Wrote ${games} to ${out}: seed ${seed}, ${pricingText(spec.pricing)}.`]),
    };
  },
});

const check = declareCommand({
  description: 'Re-price every row from its cards, and report what differs.',
  arguments: { '<file>': `${TABLE_FILE}, or - for standard input` },
  options: { ...TABLE_OPTIONS, scenario: SCENARIO_FLAG, ...READING_FLAGS },
  claims: [TABLE_CLAIM, POOL_CLAIM],
  settings: TABLE_KEYS,
  help: {
    houseMargin: 'house margin (default: 3%)',
    hands: 'that every deal must have (default: any, without a scenario)',
    activeBettingStages: 'that take bets, joined by + (default: any, without a scenario)',
    highestReturn:
      "fail if an open bet, or a pool's seat, returns more; none lifts it (default: 100%)",
    minStake: 'with --pool: the least stake, at which each seat is tried too (default: 25)',
    stakeStep: 'with --pool: between permitted stakes',
    maxStakePerHand: 'with --pool: over a round (default: none, without a scenario)',
    maxWin: 'with --pool: the most that a round pays, such as £10000',
    stake: 'with --pool: on each open hand (default: 100)',
    targetRtp:
      'with --pool: what it must return; sets the margin too, unless one is given (default: 97%)',
    tolerance: 'with --pool: either side of the target (default: 0.1%)',
  },
  examples: [EXAMPLES.check, 'table check pool.json --pool --scenario game.yaml'],
  async run({ args: [path], options, flags, scenarioOf }) {
    const result = await withReadingProgress(() =>
      checkAsRequested(path, (defaults) => scenarioOf(options.scenario, defaults), flags, options),
    );
    return {
      title: `table check ${path}`,
      result,
      checks: options.junit ? checksWithFindings(result, options.list) : result.checks,
      view: () => tableCheckView(result, options.list),
    };
  },
});

const diff = declareCommand({
  description: 'Show what changed between two tables, and what that does to RTP.',
  arguments: { '<old>': TABLE_FILE, '<new>': 'in any of those formats' },
  claims: [DIFF_CLAIM],
  options: READING_FLAGS,
  examples: [EXAMPLES.diff],
  async run({ args: [oldPath, newPath], options }) {
    const result = await withReadingProgress(() =>
      diffTables(oldPath, newPath, limitedReadingOptions(options)),
    );
    return {
      title: `table diff ${oldPath} ${newPath}`,
      result,
      checks: result.checks,
      view: () => tableDiffView(result, options.list),
    };
  },
});

export function define(table: Command): void {
  table.description('Write, re-price and compare odds tables.');
  table.addHelpText('after', examplesHelp(Object.values(EXAMPLES)));
  for (const [name, fill] of Object.entries({ generate, check, diff })) fill(table.command(name));
}
