// The faults of one bet, in words.
import { grouped } from '../../core/format.js';
import { quote } from '../../core/text.js';
import type { Price } from '../../files/odds-notation.js';
import type { StageRules } from '../../hedgeem/rules/stage-rules.js';
import { atDecimals, PRICE_DECIMALS } from '../pricers.js';
import type { Finding } from './log-audit.js';
import type { LoggedBet } from './logged-bets.js';
import { amountText } from './wording.js';

export const shown = ({ value, written }: Price): string =>
  written ? quote(written.text) : `${value}`;

export const impossible = (detail: string): Finding => ({ fault: 'impossible-cards', detail });

export function noSuchHand({ handIndex, handName }: LoggedBet, hands: number): Finding {
  const hand = handIndex < 0 ? quote(handName) : handIndex;
  return impossible(`there is no hand ${hand}: they count from 0 to ${hands - 1}`);
}

export function closedHand(
  { handIndex, stage }: LoggedBet,
  count: number,
  rules: StageRules,
): Finding {
  const alive = count === rules.boards ? 'could not lose' : 'was closed by its price';
  const detail = `hand ${handIndex} ${count === 0 ? 'was dead' : alive} at ${stage}`;
  return { fault: 'closed-hand', detail };
}

export function oddsFault(odds: Price, count: number, rules: StageRules): Finding {
  const expected = atDecimals(rules.odds(count), Math.max(PRICE_DECIMALS, odds.decimals));
  const boards = `${grouped(count)} of ${grouped(rules.boards)}`;
  return { fault: 'wrong-odds', detail: `odds ${shown(odds)}, expected ${expected} (${boards})` };
}

export function payoutFault(
  bet: LoggedBet,
  won: boolean,
  payoutIfWon: number,
  rules: StageRules,
  count: number,
): Finding | undefined {
  const { payout, handIndex } = bet;
  if (payout === (won ? payoutIfWon : 0)) return undefined;
  const [paid, due] = [money(payout, bet), money(payoutIfWon, bet)];
  if (!won) return { fault: 'loser-paid', detail: `hand ${handIndex} lost, but was paid ${paid}` };
  const cause = likelyCause(bet, rules.odds(count), payoutIfWon);
  if (payout > 0) return { fault: 'wrong-payout', detail: `paid ${paid}, expected ${due}${cause}` };
  return { fault: 'winner-unpaid', detail: `hand ${handIndex} won, and is owed ${due}` };
}

/** 25 × 2.3 is 57.5, but in floating point it is a hair less, and so is rounded down. */
export function likelyCause({ stake, payout }: LoggedBet, odds: number, due: number): string {
  const exact = Math.round(2 * stake * odds) / 2;
  if (payout !== due - 1 || Math.abs(stake * odds - exact) > 1e-12 * exact) return '';
  const inPounds = (stake / 100) * odds;
  const fallsShort =
    Math.min(stake * odds, inPounds * 100) < exact ||
    Math.round(Number(inPounds.toFixed(2)) * 100) === payout;
  return fallsShort
    ? `, likely from floating point, where ${stake} × ${odds} falls just short of ${exact}`
    : '';
}

export const money = (amount: number, { currency }: LoggedBet): string =>
  amountText(amount, currency);
