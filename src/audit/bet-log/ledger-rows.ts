// The rows of a wallet's ledger: one for each debit, credit and rollback. ledger.ts makes bets of them.
import { InputError } from '../../core/errors.js';
import { quote } from '../../core/text.js';
import type { Amount } from '../../files/money.js';
import type { Fields, Row } from '../../files/rows.js';
import type { BetLog } from './bet-log.js';
import { type Kind, kindNamed, type LedgerSurvey } from './ledger-survey.js';
import { isVoid, type LogColumn } from './log-columns.js';
import { type BetReader, isEmptyAmount, type LoggedBet, spotOf } from './logged-bets.js';

export interface LedgerEntry {
  kind: Kind;
  line: number;
  /** The transaction's id. This, `reference` and `round` are empty if the row has none. */
  id: string;
  /** Names the bet: a debit's `bet_id`, or another row's `reference` or else its `bet_id`. */
  reference: string;
  round: string;
  /** The stage and hand, as far as the row gives them. */
  spot: { stage: string; hand: string };
  time: number | undefined;
  amount: number;
  currency: string | undefined;
  /** The bet that a debit places, with any payout on the same row. A void debit has none. */
  bet: LoggedBet | undefined;
}

const NOTHING: Amount = { pence: 0, currency: undefined };

/** Reads one file's rows. */
export function ledgerReader(
  reader: BetReader,
  log: BetLog,
  { sign }: LedgerSurvey,
): (field: Fields<LogColumn>, row: Row) => LedgerEntry {
  const hasTwoColumns = log.has('debit') && log.has('credit');
  return (field, row) => {
    const named = log.has('type') ? kindOf(field('type')) : undefined;
    const amountIn = (column: LogColumn, mayBeEmpty: boolean): Amount =>
      mayBeEmpty && (isEmptyAmount(field(column)) || field(column) === '-')
        ? NOTHING
        : reader.amount(field, column);
    const mayBeEmpty = named === 'rollback' || (named === 'credit' && !!log.options.emptyPayout);
    const [debit, credit] = hasTwoColumns
      ? [amountIn('debit', true), amountIn('credit', true)]
      : [NOTHING, NOTHING].with(named === 'debit' ? 0 : 1, amountIn('amount', mayBeEmpty));
    const [staked, paid] = [sign.debit * debit.pence + 0, sign.credit * credit.pence + 0];
    const isCancelled = isVoid(field('status'));
    let kind = named ?? (staked === 0 ? 'credit' : 'debit');
    if (kind === 'credit' && isCancelled) kind = 'rollback';
    if (kind !== 'rollback' && (paid < 0 || (kind === 'credit' && staked !== 0))) {
      const text = quote(field(hasTwoColumns ? (paid < 0 ? 'credit' : 'debit') : 'amount'));
      throw new InputError(
        `a win of ${text} takes money from the player. If it undoes another, make it a rollback that names it.`,
      );
    }
    const bet =
      kind === 'debit' && !isCancelled
        ? reader.betOf(field, row, { ...debit, pence: staked }, { ...credit, pence: paid })
        : undefined;
    const betId = log.betId(field('bet_id'));
    return {
      kind,
      line: reader.lineOf(row),
      id: log.transactionId(field('transaction_id')) || log.entryId(field('id')),
      reference: kind === 'debit' ? betId : log.reference(field('reference')) || betId,
      round: log.roundId(field('round_id')),
      spot: spotOf(field),
      time: bet ? bet.time : reader.timeOf(field),
      amount: kind === 'debit' ? staked : Math.abs(paid || staked),
      currency: bet ? bet.currency : reader.currencyOf(field, debit, credit),
      bet,
    };
  };
}

function kindOf(word: string): Kind {
  const kind = kindNamed(word);
  if (kind !== 'unknown') return kind;
  throw new InputError(
    `${quote(word)} is not a debit, a credit or a rollback. If such rows are no part of a bet, leave them out with --where ${quote(`type!=${word}`)}.`,
  );
}
