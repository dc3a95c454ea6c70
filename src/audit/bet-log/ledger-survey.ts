// What the rows of a ledger are, and the ways in which it is kept.
import { remembered } from '../../core/memo.js';
import { fold } from '../../core/text.js';
import type { RowFiles } from '../../files/row-file.js';
import { fieldOf } from '../../files/rows.js';
import { isVoid, type LogColumn } from './log-columns.js';

export type Kind = 'debit' | 'credit' | 'rollback';

export const NOTHING_TO_MATCH_BY =
  'it is a ledger, with nothing to match a win to its bet by. ' +
  'Name a column with --column round_id=HEADER, or transaction_id=HEADER and reference=HEADER.';

const KIND_WORDS: Record<Kind, readonly string[]> = {
  debit: ['debit', 'bet', 'wager', 'stake'],
  credit: ['credit', 'win', 'payout', 'result', 'settlement'],
  rollback: ['rollback', 'refund', 'cancel', 'void', 'reversal'],
};
const KINDS = Object.keys(KIND_WORDS) as Kind[];

export const kindNamed = remembered((word: string): Kind | 'unknown' =>
  isVoid(word)
    ? 'rollback'
    : (KINDS.find((kind) => KIND_WORDS[kind].includes(fold(word))) ?? 'unknown'),
);

/** What must be known of the whole ledger before any row is read. */
export interface LedgerSurvey {
  /** Some ledgers write money that leaves the player as negative, and some money that leaves the house. */
  sign: Record<'debit' | 'credit', 1 | -1>;
  /** Whether some win names neither its bet nor its hand. */
  paysByRound: boolean;
  /** Whether some row leaves its round blank. */
  lacksRounds: boolean;
}

export function surveyLedger(files: RowFiles<LogColumn>): LedgerSurvey {
  const balance = { debit: 0, credit: 0 };
  let [paysByRound, lacksRounds] = [false, false];
  for (const { rows } of files) {
    for (const row of rows?.read() ?? []) {
      const text = (column: LogColumn): string => fieldOf(row, rows?.format.index[column] ?? -1);
      const named = text('type') && kindNamed(text('type'));
      if (named === 'unknown') continue;
      lacksRounds ||= text('round_id') === '';
      for (const kind of ['debit', 'credit'] as const) {
        const amount = named && named !== kind ? '' : text(kind) || text('amount');
        if (!/[1-9]/.test(amount)) continue;
        balance[kind] += /^\D*[-−(]|-$/.test(amount) ? -1 : 1;
        if (kind === 'credit')
          paysByRound ||= !(text('reference') || text('bet_id') || text('hand_index'));
      }
    }
  }
  const signOf = (sum: number) => (sum < 0 ? -1 : 1);
  const sign = { debit: signOf(balance.debit), credit: signOf(balance.credit) } as const;
  return { sign, paysByRound, lacksRounds };
}
