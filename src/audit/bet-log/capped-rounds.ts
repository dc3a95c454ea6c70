// --where, --from and --to may keep only a part of a round. If the whole round reached the cap on
// wins, that part may have borne any share of the cut.
import { InputError } from '../../core/errors.js';
import type { Fields, Row } from '../../files/rows.js';
import { regrouped } from '../../files/spill.js';
import type { BetLog } from './bet-log.js';
import { ledgerReader } from './ledger-rows.js';
import { isVoid, type LogColumn } from './log-columns.js';
import { BetReader } from './logged-bets.js';

interface Payment {
  round: string | undefined;
  payout: number;
}

/** The rounds that paid exactly the cap, over all their rows. It reads the whole log again. */
export function cappedRounds(log: BetLog, maxWin: number): Set<string | undefined> {
  const capped = new Set<string | undefined>();
  for (const own of regrouped(payments(log), ({ round }) => round as string))
    if (own.reduce((sum, { payout }) => sum + payout, 0) === maxWin) capped.add(own[0].round);
  return capped;
}

function* payments(log: BetLog): Generator<Payment> {
  for (const { rows } of log.files) {
    if (!rows) continue;
    const read = paymentReader(new BetReader(rows, log, 0), log);
    const readable = rows.parse((field, row) => {
      try {
        return isVoid(field('status')) ? undefined : read(field, row);
      } catch (error) {
        // A row that is left out need not be a bet at all.
        if (error instanceof InputError) return undefined;
        throw error;
      }
    });
    for (const paid of readable)
      if (paid?.round && paid.payout > 0) yield { round: paid.round, payout: paid.payout };
  }
}

function paymentReader(
  reader: BetReader,
  log: BetLog,
): (field: Fields<LogColumn>, row: Row) => Payment | undefined {
  if (!log.ledger) return (field, row) => reader.bet(field, row);
  const readEntry = ledgerReader(reader, log, log.ledger);
  return (field, row) => {
    const { kind, round, amount, bet } = readEntry(field, row);
    return kind === 'credit' ? { round, payout: amount } : bet;
  };
}
