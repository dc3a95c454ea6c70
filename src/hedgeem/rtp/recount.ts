// Counts a scenario's tables afresh, for a reader who will not take the shipped ones on trust.

import { InputError } from '../../core/errors.js';
import { sha256 } from '../../core/sha256.js';
import { failed, passed } from '../../stats/checks.js';
import { chancesAt } from '../exact/chances.js';
import { MOST_COUNTED_HANDS, type TableHash } from '../exact/tables.js';
import type { Reason } from '../reasons.js';
import type { Cell } from '../rules/cell.js';
import type { FurtherCheck } from './result.js';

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
export function recountCheck(counted: ReadonlyMap<TableHash, Buffer>): FurtherCheck {
  const recount = [...counted].map(([table, bytes]) => {
    const recounted = sha256(bytes);
    return { ...table, recounted, equal: recounted === table.sha256 };
  });
  const wrong = new Set(recount.filter(({ equal }) => !equal).map(({ sha256 }) => sha256));
  const check = (tables: readonly TableHash[]) => {
    const reasons = tables
      .filter(({ sha256 }) => wrong.has(sha256))
      .map(({ hands, stage }): Reason => ({ code: 'recount-differs', table: { hands, stage } }));
    return { checks: { recount: reasons.length > 0 ? failed(...reasons) : passed<Reason>() } };
  };
  return (cells) => ({ cells: cells.map(({ tables }) => check(tables)), fields: { recount } });
}
