// Tests the real software against the certificate's own game, so that no test can be of other
// settings or of another file.
import { basename } from 'node:path';
import { AUDIT_OPTIONS, auditGame, LOG_STYLE_OPTIONS } from '../../audit/bet-log/request.js';
import { CONFORM_OPTIONS, conform } from '../../audit/conform/conform.js';
import { checkTable } from '../../audit/odds-table/check.js';
import { TABLE_OPTIONS } from '../../audit/odds-table/request.js';
import { READING_OPTIONS } from '../../audit/reading-options.js';
import { parseCardOrder } from '../../audit/shuffle/card-notation.js';
import { checkShuffle, SHUFFLE_OPTIONS } from '../../audit/shuffle/check.js';
import { InputError } from '../../core/errors.js';
import { exactPercent } from '../../core/format.js';
import { listOf } from '../../core/text.js';
import type { Cell } from '../../hedgeem/rules/cell.js';
import { GAME_KEYS } from '../../hedgeem/settings/cell-settings.js';
import { agreedCell } from '../../settings/one-cell.js';
import { listOption, option } from '../../settings/options.js';
import { flagName, type ValuesOf } from '../../settings/setting.js';
import { gameCells } from '../measurements.js';
import type { Enclosure } from './evidence.js';
import { readTestResult } from './results.js';
import { SOFTWARE, type Software } from './software.js';

export const SOFTWARE_OPTIONS = {
  engine: option(
    '--engine <adapter>',
    'run conform on this module, which is code and has your rights',
  ),
  engineExec: option('--engine-exec <command>', 'or on this program'),
  decks: option('--decks <file>', 'run shuffle on these decks or deals'),
  oddsTable: option('--odds-table <file>', 'run table check on this table'),
  pool: option('--pool <file>', 'the game serves its deals from this pool: run table check --pool'),
  betLog: listOption('--bet-log <file>', 'run audit on this log'),
  timeout: { ...CONFORM_OPTIONS.timeout, help: 'for one answer of the engine', default: undefined },
  // It stays text until it is used, as the certificate repeats it.
  cardOrder: option(
    SHUFFLE_OPTIONS.cardOrder.flag,
    SHUFFLE_OPTIONS.cardOrder.help,
    (text) => parseCardOrder(text) && text,
  ),
  priceTolerance: TABLE_OPTIONS.priceTolerance,
};

const { list, ...readingOptions } = READING_OPTIONS;
const { where, by, from, to, playersChose } = AUDIT_OPTIONS;

/** The options of `audit`, less any that would waive the test of wins or set the expected return. */
export const LOG_OPTIONS = {
  where,
  from,
  to,
  by,
  playersChose,
  ...readingOptions,
  ...LOG_STYLE_OPTIONS,
};

const OPTIONS = { ...SOFTWARE_OPTIONS, ...LOG_OPTIONS };

export type TestRequest = Partial<ValuesOf<typeof OPTIONS>>;
type Key = keyof TestRequest;

/** The flags that each test takes, beside its file. */
const FLAGS_OF: Record<Software, readonly Key[]> = {
  engine: ['timeout'],
  decks: ['cardOrder'],
  'odds-table': ['priceTolerance', 'oddsFormat'],
  pool: ['priceTolerance', 'oddsFormat'],
  'bet-log': Object.keys(LOG_OPTIONS) as Key[],
};

function subjectsOf({ engine, engineExec, decks, oddsTable, pool, betLog }: TestRequest) {
  const subjects = {
    engine: engine ?? engineExec,
    decks,
    'odds-table': oddsTable,
    pool,
    'bet-log': betLog,
  };
  return SOFTWARE.filter((software) => subjects[software] !== undefined);
}

const fileOf = (software: Software): string => `test-${software}.json`;

/** The files that the tests will read, and those that their results will go in. */
export function filesOfTests(request: TestRequest): { inputs: string[]; results: string[] } {
  const { engine, decks, oddsTable, pool, betLog = [] } = request;
  const inputs = [engine, decks, oddsTable, pool, ...betLog].filter((path) => path !== undefined);
  return { inputs, results: subjectsOf(request).map(fileOf) };
}

/** @param usedElsewhere Flags with a use outside the tests, as `--odds-format` has for a pay table. */
export function refuseUnusedFlags(request: TestRequest, usedElsewhere: readonly Key[]): void {
  const subjects = subjectsOf(request);
  for (const key of new Set(Object.values(FLAGS_OF).flat())) {
    const users = SOFTWARE.filter((software) => FLAGS_OF[software].includes(key));
    const isUsed = usedElsewhere.includes(key) || users.some((user) => subjects.includes(user));
    if (request[key] === undefined || isUsed) continue;
    const flags = listOf(users.map((user) => `--${user}`));
    throw new InputError(`it applies only with ${flags}.`, flagName(OPTIONS[key]));
  }
}

function flagWords(software: Software, request: TestRequest): string[] {
  return FLAGS_OF[software].flatMap((key) =>
    [request[key] ?? []].flat().flatMap((value) => {
      const flag = flagName(OPTIONS[key]);
      if (value === true) return flag;
      return [flag, key === 'priceTolerance' ? exactPercent(value as number) : String(value)];
    }),
  );
}

/** Backs every open hand at a stake that leaves room for every stage, and has the game's own target. */
function poolPlayer(cell: Cell, cells: readonly Cell[]): Cell {
  const { stake, targetRtp, tolerance } = gameCells(cells)[cells.indexOf(cell)];
  const fits = stake * cell.activeBettingStages.length <= cell.maxStakePerHand;
  return { ...cell, stake: fits ? stake : cell.minStake, targetRtp, tolerance };
}

function run(
  software: Software,
  request: TestRequest,
  cells: readonly Cell[],
  seed: string,
): Promise<object> {
  const { engine, engineExec = '', decks = '', oddsTable = '', pool, betLog = [] } = request;
  const { timeout, cardOrder, priceTolerance, oddsFormat } = request;
  if (software === 'decks') {
    const order = cardOrder === undefined ? undefined : parseCardOrder(cardOrder);
    const hands = Math.max(...cells.map((cell) => cell.hands));
    return checkShuffle(decks, { hands, cardOrder: order });
  }
  const cell = agreedCell({ cells }, GAME_KEYS, `--${software}`);
  switch (software) {
    case 'engine':
      return conform(engine ?? { exec: engineExec }, cell, { seed, timeout });
    case 'odds-table':
      return checkTable(oddsTable, cell, { priceTolerance, oddsFormat });
    case 'pool':
      return checkTable(pool as string, poolPlayer(cell, cells), {
        priceTolerance,
        oddsFormat,
        pool: true,
      });
    case 'bet-log': {
      const given = FLAGS_OF[software].map((key) => [key, request[key]]);
      return auditGame(betLog, cell, { ...Object.fromEntries(given), pool });
    }
  }
}

/** A result's counts are whole, so its lists of findings may stop short. */
const MOST_LISTED = 1000;
const FINDINGS = ['faults', 'mismatches', 'playerAdvantage', 'cardsTwice'];

/** The folder goes to others, so it names no folder of the issuer's, nor a command, which may hold a secret. */
function enclosedText(
  result: object,
  { engine, ...request }: TestRequest,
  flags: string[],
): string {
  const paths = filesOfTests(request).inputs.toSorted((a, b) => b.length - a.length);
  const adapter = engine === undefined ? 'a command' : basename(engine);
  const forOthers = (key: string, value: unknown): unknown => {
    if (key === 'adapter') return adapter;
    if (Array.isArray(value) && FINDINGS.includes(key)) return value.slice(0, MOST_LISTED);
    if (typeof value !== 'string') return value;
    return paths.reduce((text, path) => text.replaceAll(path, () => basename(path)), value);
  };
  return JSON.stringify({ ...result, flags }, forOthers);
}

export async function runTests(
  request: TestRequest,
  cells: readonly Cell[],
  seed: string,
): Promise<Enclosure[]> {
  const enclosures: Enclosure[] = [];
  // The engine goes last, as its code could change the other files before they were read.
  for (const software of subjectsOf(request).toReversed()) {
    const result = await run(software, request, cells, seed);
    const [file, text] = [
      fileOf(software),
      enclosedText(result, request, flagWords(software, request)),
    ];
    enclosures.unshift({ file, text, result: readTestResult(text, `--${software}`) });
  }
  return enclosures;
}
