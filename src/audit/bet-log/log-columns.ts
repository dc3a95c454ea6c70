// The columns of a bet log, and of a ledger.
import { InputError } from '../../core/errors.js';
import type { Layout } from '../../files/columns.js';
import { CURRENCIES } from '../../files/currency.js';
import { CARDS } from '../../files/lookalikes.js';
import { isMoneyNote } from '../../files/money-units.js';
import { isPriceNote, PRICE_HEADERS } from '../../files/odds-notation.js';
import type { Rows } from '../../files/rows.js';
import { isTimeNote } from '../../files/times.js';

/** These are read only in a ledger. */
const LEDGER_COLUMNS = {
  type: ['action', 'transaction_type', 'tx_type'],
  amount: [],
  debit: [],
  credit: [],
  id: [],
  reference: ['ref', 'reference_id', 'reference_transaction_id'],
} as const;

const COLUMNS = {
  time: ['timestamp', 'date_time', 'placed_at'],
  date: [],
  time_zone: ['tz'],
  round_id: ['round', 'game_round_id'],
  bet_id: ['wager_id'],
  transaction_id: ['tx_id'],
  status: ['bet_status'],
  channel: [],
  currency: ['currency_code', 'ccy'],
  hands: ['hole_cards'],
  board: ['community_cards', 'board_cards'],
  stage: ['betting_stage', 'game_state', 'street'],
  hand_index: ['hand'],
  stake: ['stake_amount'],
  odds: ['odds_at_bet', 'odds_rounded', 'price', ...PRICE_HEADERS],
  payout: ['win_amount'],
  profit: ['profit/loss', 'profit_loss', 'p/l', 'p&l', 'pnl'],
  ...LEDGER_COLUMNS,
} as const;

export type LogColumn = keyof typeof COLUMNS;
export const LOG_COLUMNS = Object.keys(COLUMNS) as LogColumn[];

export const LEDGER_NAMES = Object.keys(LEDGER_COLUMNS) as LogColumn[];

export const LOG_LAYOUT: Layout<LogColumn> = {
  columns: COLUMNS,
  required: ['stake', 'payout'],
  standIns: { stake: ['amount', 'debit'], payout: ['profit', 'amount', 'credit'] },
  notes: {
    time: isTimeNote,
    date: isTimeNote,
    stake: isMoneyNote,
    odds: isPriceNote,
    payout: isMoneyNote,
    profit: isMoneyNote,
    amount: isMoneyNote,
    debit: isMoneyNote,
    credit: isMoneyNote,
  },
  hasTotals: true,
  // In JSON, a time beside the list of bets is that of the export, and amounts there are totals.
  notShared: ['time', 'date', 'stake', 'payout', 'profit', 'debit', 'credit'],
  telltales: { hands: CARDS, currency: CURRENCIES },
};

/** Alone or among other words, as in `CANCELLED_BY_ADMIN`, but not in `not void`. */
const VOID_WORDS =
  /(?<![a-z]|no[nt][ _-])(?:void(?:ed)?|cancel(?:l?ed)?|refund(?:ed)?|roll(?:ed)?[ _-]?back|reversed)(?![a-z])/i;

/** Whether a status says that the bet was called off. */
export const isVoid = (status: string): boolean => VOID_WORDS.test(status);

/** Refuses a file that has neither a log's amounts nor a ledger's. */
export function isLedger(file: Rows<LogColumn>): boolean {
  const hasPayout = file.has('payout') || file.has('profit');
  if (file.has('stake') && hasPayout) return false;
  if ((file.has('type') && file.has('amount')) || (file.has('debit') && file.has('credit')))
    return true;
  const missing = file.has('stake') ? 'payout' : 'stake';
  throw new InputError(
    `there is no ${missing} column. Name yours with --column ${missing}=HEADER. ` +
      'A ledger needs type and amount, or debit and credit.',
    file.path,
  );
}

/** Those that are read. A column of dates counts as `time`. */
export function columnsOf(file: Rows<LogColumn>): LogColumn[] {
  const unread: readonly LogColumn[] = isLedger(file)
    ? ['stake', 'payout', 'profit']
    : LEDGER_NAMES;
  return LOG_COLUMNS.filter(
    (column) =>
      !unread.includes(column) && (file.has(column) || (column === 'time' && file.has('date'))),
  );
}
