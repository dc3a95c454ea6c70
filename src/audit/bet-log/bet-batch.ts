// Bets on their way from the thread that reads them to the one that judges them. Node copies an
// object between threads more slowly than it is read from a file, so they go as numbers and bytes.
import type { Price } from '../../files/odds-notation.js';
import { STAGES } from '../../hedgeem/rules/stages.js';
import { dealSize } from '../../poker/cards/evaluator.js';
import { BOARD_SIZE } from '../../poker/cards/notation.js';
import { MAX_HANDS } from '../../poker/equity/kernel.js';
import { type Deal, isWhole } from '../deal.js';
import type { FaultNotes } from './bet-judge.js';
import type { Finding } from './log-audit.js';
import type { LoggedBet } from './logged-bets.js';

const BATCH_ROWS = 1024;
const NUMBERS_OF_A_BET = 9;

/** The flags of a packed bet. Without its `NEW_` flag, a field repeats that of the bet before. */
const NEW_ID = 1;
const NEW_ROUND = 2;
const NEW_CHANNEL = 4;
const NEW_CURRENCY = 8;
const NEW_DEAL = 16;
const ODD_DEAL = 32;
const HAND_NAME = 64;
const ODD_PRICE = 128;
const OWN_GROUPS = 256;
/** Marks a row of the batch that holds a `Note`, and no bet. */
const NOTE = 512;

interface Note {
  line: number;
  found: Finding | undefined;
  id: string | undefined;
}

export interface BetBatch {
  rows: number;
  numbers: Float64Array<ArrayBuffer>;
  /** For each new deal, its number of hands and then its cards. */
  cards: Uint8Array<ArrayBuffer>;
  /** Whatever is not a number, in the order that it is needed. */
  others: unknown[];
}

/** Fills one batch, with bets that are not a ledger's. */
export class BatchPacker {
  readonly batch: BetBatch = {
    rows: 0,
    numbers: new Float64Array(BATCH_ROWS * NUMBERS_OF_A_BET),
    cards: new Uint8Array(BATCH_ROWS * (1 + dealSize(MAX_HANDS))),
    others: [],
  };
  private cardsUsed = 0;
  private last: LoggedBet | undefined;

  get isFull(): boolean {
    return this.batch.rows === BATCH_ROWS;
  }

  addBet(bet: LoggedBet): void {
    const { batch, last } = this;
    const { numbers } = batch;
    let at = NUMBERS_OF_A_BET * batch.rows++;
    numbers[at++] =
      (bet.id === last?.id ? 0 : this.addOther(NEW_ID, bet.id)) |
      (bet.round === last?.round ? 0 : this.addOther(NEW_ROUND, bet.round)) |
      (bet.channel === last?.channel ? 0 : this.addOther(NEW_CHANNEL, bet.channel)) |
      (bet.currency === last?.currency ? 0 : this.addOther(NEW_CURRENCY, bet.currency)) |
      (bet.deal === last?.deal ? 0 : this.addDeal(bet.deal as Deal)) |
      (bet.handName ? this.addOther(HAND_NAME, bet.handName) : 0) |
      (bet.odds?.written || bet.odds?.percent ? this.addOther(ODD_PRICE, bet.odds) : 0) |
      (bet.by ? this.addOther(OWN_GROUPS, bet.by) : 0);
    numbers[at++] = bet.line;
    numbers[at++] = bet.time ?? Number.NaN;
    numbers[at++] = bet.stage ? STAGES.indexOf(bet.stage) : STAGES.length;
    numbers[at++] = bet.handIndex;
    numbers[at++] = bet.stake;
    numbers[at++] = bet.odds?.value ?? Number.NaN;
    numbers[at++] = bet.odds?.decimals ?? 0;
    numbers[at++] = bet.hadEmptyPayout ? Number.NaN : bet.payout;
    this.last = bet;
  }

  addNote(note: Note): void {
    this.batch.numbers[NUMBERS_OF_A_BET * this.batch.rows++] = this.addOther(NOTE, note);
  }

  private addOther(bit: number, value: unknown): number {
    this.batch.others.push(value);
    return bit;
  }

  private addDeal(deal: Deal): number {
    if (!isWhole(deal)) return this.addOther(ODD_DEAL, deal);
    const { hands, cards } = deal;
    const packed = this.batch.cards;
    packed[this.cardsUsed++] = hands;
    for (let at = 0; at < cards.length; at++) packed[this.cardsUsed++] = cards[at];
    return NEW_DEAL;
  }
}

/** Read from a Float64Array without this, a whole number is boxed by V8 in each object that holds it. */
const whole = Math.trunc;

/** Gives a batch's bets to `take` and its notes to `notes`, in the order that they were packed. */
export function unpack(
  { rows, numbers, cards, others }: BetBatch,
  take: (bet: LoggedBet) => void,
  notes: Pick<FaultNotes, 'note'>,
): void {
  let [id, round, channel, currency]: (string | undefined)[] = [];
  let deal: Deal | undefined;
  let [other, card] = [0, 0];
  for (let at = 0; at < rows * NUMBERS_OF_A_BET; at += NUMBERS_OF_A_BET) {
    const bits = numbers[at];
    if (bits === NOTE) {
      const note = others[other++] as Note;
      notes.note(note.line, note.found, note.id);
      continue;
    }
    if (bits & NEW_ID) id = others[other++] as string;
    if (bits & NEW_ROUND) round = others[other++] as string;
    if (bits & NEW_CHANNEL) channel = others[other++] as string;
    if (bits & NEW_CURRENCY) currency = others[other++] as string;
    if (bits & ODD_DEAL) deal = others[other++] as Deal;
    if (bits & NEW_DEAL) {
      const hands = cards[card++];
      const own = new Uint8Array(dealSize(hands));
      for (let place = 0; place < own.length; place++) own[place] = cards[card++];
      deal = { hands, cards: own, boardCards: BOARD_SIZE, problem: undefined };
    }
    const time = numbers[at + 2];
    const value = numbers[at + 6];
    const price = Number.isNaN(value)
      ? undefined
      : { value, decimals: whole(numbers[at + 7]), percent: false };
    const hadEmptyPayout = Number.isNaN(numbers[at + 8]);
    take({
      line: whole(numbers[at + 1]),
      handName: bits & HAND_NAME ? (others[other++] as string) : '',
      handIndex: whole(numbers[at + 4]),
      id,
      round,
      time: Number.isNaN(time) ? undefined : time,
      channel,
      currency,
      deal,
      stage: STAGES[numbers[at + 3]],
      stake: whole(numbers[at + 5]),
      odds: bits & ODD_PRICE ? (others[other++] as Price) : price,
      payout: hadEmptyPayout ? 0 : whole(numbers[at + 8]),
      hadEmptyPayout,
      sharesPayout: false,
      by: bits & OWN_GROUPS ? (others[other++] as string[]) : undefined,
    });
  }
}
