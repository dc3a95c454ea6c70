import { rememberedFor } from '../../core/memo.js';
import { sha256 } from '../../core/sha256.js';
import type { PayTable } from './pay-table.js';

/** The SHA-256 of its rows as plain CSV lines: the same however its file was saved. */
export const payTableHash = rememberedFor((table: PayTable): string => {
  const lines = table.map(
    ({ hands, stage, boards, fromCount, toCount, odds }) =>
      `${[hands, stage, boards, fromCount, toCount, odds]}\n`,
  );
  return sha256(lines.join(''));
});
