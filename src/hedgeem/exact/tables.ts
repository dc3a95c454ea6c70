// The exact tables that ship with the package: how often a hand has each count, over every deal.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../core/errors.js';
import { remembered } from '../../core/memo.js';
import { packagePath } from '../../core/package.js';
import { sha256 } from '../../core/sha256.js';
import { type BettingStage, boardsAt, SHOWING } from '../rules/stages.js';
import { type Distribution, decodeTable, TABLE_FORMAT } from './table-file.js';

/** Four hands' counts fill the counter's words, and five would take years of a core. */
export const MOST_COUNTED_HANDS = 4;

export type CountedStage = Exclude<BettingStage, 'ANTE-BET'>;

export interface TableName {
  hands: number;
  stage: CountedStage;
}

/** A table as results name it. */
export interface TableHash extends TableName {
  /** Of the table's file. */
  sha256: string;
}

export interface ExactTable extends TableHash, Distribution {
  boards: number;
  /** The sum of the occurrences. */
  total: bigint;
}

export const TABLE_FOLDER: string = packagePath('exact-tables');

export const tableFileName = ({ hands, stage }: TableName): string => `${hands}-${stage}.bin`;

/** A table's file, and beside it the file that `sha256sum --check` reads. */
export function tableFiles(name: TableName, bytes: Buffer): Record<string, Buffer | string> {
  const file = tableFileName(name);
  return { [file]: bytes, [`${file}.sha256`]: `${sha256(bytes)}  ${file}\n` };
}

/** Every set of unordered hands, times every choice of the cards face up, times the hands. */
function pairsOfDealAndHand({ hands, stage }: TableName): bigint {
  let pairs = BigInt(hands);
  let left = 52n;
  for (let hand = 1n; hand <= hands; hand++, left -= 2n)
    pairs = (pairs * left * (left - 1n)) / (2n * hand);
  for (let card = 1n; card <= SHOWING[stage]; card++, left--) pairs = (pairs * left) / card;
  return pairs;
}

export function readTable(name: TableName, folder = TABLE_FOLDER): ExactTable {
  const path = join(folder, tableFileName(name));
  const damaged = (how: string): InputError =>
    new InputError(`it is damaged: ${how}. Install hedgeem-rtp again.`, path);
  if (!existsSync(path) || !existsSync(`${path}.sha256`))
    throw damaged('it or its hash is missing');
  const bytes = readFileSync(path);
  const hash = sha256(bytes);
  if (!readFileSync(`${path}.sha256`, 'utf8').startsWith(hash)) {
    throw damaged('its hash is not the one beside it');
  }
  if (!bytes.includes('}\n')) throw damaged('it is cut short');
  const { formatVersion, hands, stage, ...table } = decodeTable(bytes);
  if (formatVersion !== TABLE_FORMAT) throw damaged(`it is of format ${formatVersion}`);
  if (hands !== name.hands || stage !== name.stage) throw damaged('it holds another table');
  // A file that was damaged before it was hashed passes the hash, so its total is checked too.
  const { counts, occurrences, boards, total } = table;
  const isWhole = counts.length === occurrences.length && total === pairsOfDealAndHand(name);
  if (!isWhole) throw damaged('it does not count each deal once');
  if (boards !== boardsAt(name.stage, hands) || counts[counts.length - 1] > boards) {
    throw damaged('it counts the wrong number of boards');
  }
  return { hands, stage: name.stage, sha256: hash, ...table };
}

const loaded = remembered((hands: number, stage: CountedStage) => readTable({ hands, stage }));

/** As `readTable`, but each table is read once, when it is first needed. */
export function exactTable({ hands, stage }: TableName): ExactTable {
  return loaded(hands, stage);
}
