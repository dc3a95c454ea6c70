// Counts a scenario's tables afresh, for a reader who will not take the shipped ones on trust.

import { InputError } from '../../core/errors.js';
import { sha256 } from '../../core/sha256.js';
import { chancesAt } from '../exact/chances.js';
import { MOST_COUNTED_HANDS, type TableHash } from '../exact/tables.js';
import type { Cell } from '../rules/cell.js';
import { type RtpResult, withFindings } from './result.js';

/** The tables that the cells rest on, each once. */
export function tablesOf(cells: readonly Cell[], flag: string): TableHash[] {
  const uncounted = cells.find(({ hands }) => hands > MOST_COUNTED_HANDS);
  if (uncounted) {
    const counted = `deals are counted for at most ${MOST_COUNTED_HANDS}`;
    throw new InputError(`there is no table for ${uncounted.hands} hands: ${counted}.`, flag);
  }
  const tables = cells.flatMap(({ hands, activeBettingStages }) =>
    activeBettingStages.map((stage) => chancesAt(hands, stage).source),
  );
  return [...new Set(tables)];
}

/** Fails the cells that rest on a table whose fresh count gave other bytes. */
export function withRecount(result: RtpResult, counted: ReadonlyMap<TableHash, Buffer>): RtpResult {
  const recount = [...counted].map(([table, bytes]) => {
    const recounted = sha256(bytes);
    return { ...table, recounted, equal: recounted === table.sha256 };
  });
  const wrong = new Set(recount.filter(({ equal }) => !equal).map(({ sha256 }) => sha256));
  const judged = withFindings(result, ({ tables }) => ({
    reasonCodes: tables
      .filter(({ sha256 }) => wrong.has(sha256))
      .map(({ hands, stage }) => ({ code: 'recount-differs', table: { hands, stage } })),
  }));
  return { ...judged, recount };
}
