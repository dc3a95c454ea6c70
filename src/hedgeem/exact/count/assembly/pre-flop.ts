// Before the flop, corrections come from the equity kernel, which already counts one suit at a time.
import { correctForSuit, countByRank } from '../../../../poker/equity/assembly/pre-flop';
import { takeTotal } from '../../../../poker/equity/assembly/showdown';
import { readSpot, setHands } from '../../../../poker/equity/assembly/spot';
import { hands, ONE, rankOfCard } from './spot';

const CARDS: usize = memory.data(8);
const TOTALS: usize = memory.data(16, 16);

/** Shows the kernel a deal whose clubs are just the hole cards in `suited`. */
function deal(suited: i32): void {
  let otherSuitsUsed = 0;
  for (let card = 0; card < 2 * hands; card++) {
    const rank = rankOfCard(card);
    let suit = 0;
    if (!((suited >> card) & 1)) {
      otherSuitsUsed += 1 << (2 * rank);
      suit = (otherSuitsUsed >> (2 * rank)) & 3;
    }
    store<u8>(CARDS + card, 4 * rank + suit);
  }
  setHands(hands);
  readSpot(CARDS, 0);
}

function takeTotals(): v128 {
  for (let hand = 0; hand < hands; hand++) store<i32>(TOTALS + 4 * hand, ONE * takeTotal(hand));
  return v128.load(TOTALS);
}

/** As `correctPlainFlushes`, in full and with 32 bits a hand. It gives the counts by rank. */
export function correctPreFlop(first: usize, end: usize, corrections: usize): v128 {
  deal(load<u16>(first));
  countByRank();
  const byRank = takeTotals();
  for (let set = first; set < end; set += 4) {
    const cards = <i32>load<u16>(set);
    deal(cards);
    correctForSuit(0);
    v128.store(corrections + 16 * cards, takeTotals());
  }
  return byRank;
}
