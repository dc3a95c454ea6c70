// The slow, obvious oracles. They share no code with the product.

function* combinations(items, size, from = 0) {
  if (size === 0) {
    yield [];
    return;
  }
  for (let index = from; index <= items.length - size; index++) {
    for (const rest of combinations(items, size - 1, index + 1)) yield [items[index], ...rest];
  }
}

/** Scores five cards straight from the rules of poker. */
export function scoreFive(cards) {
  const ranks = cards.map((card) => card >> 2);
  const copies = (rank) => ranks.filter((other) => other === rank).length;
  let ordered = ranks.toSorted((a, b) => copies(b) - copies(a) || b - a);
  if (ordered.join() === '12,3,2,1,0') ordered = [3, 2, 1, 0, -1];
  const shape = [...new Set(ranks)].map(copies).sort().reverse().join('');
  const flush = cards.every((card) => card % 4 === cards[0] % 4);
  const straight = shape === '11111' && ordered[0] - ordered[4] === 4;
  const category = [
    true,
    shape === '2111',
    shape === '221',
    shape === '311',
    straight,
    flush,
    shape === '32',
    shape === '41',
    straight && flush,
  ].lastIndexOf(true);
  return ordered.reduce((score, rank) => score * 14 + rank + 1, category);
}

export function scoreBest(cards) {
  return Math.max(...[...combinations(cards, 5)].map(scoreFive));
}

/** Ranks deals (hands, then a full board) from the rules of poker: a mask of winners for each. */
export function winnersByTheRules(deals, hands) {
  const size = 2 * hands + 5;
  return Array.from({ length: deals.length / size }, (_, index) => {
    const deal = [...deals.subarray(index * size, (index + 1) * size)];
    const scores = Array.from({ length: hands }, (_, hand) =>
      scoreBest([...deal.slice(2 * hand, 2 * hand + 2), ...deal.slice(-5)]),
    );
    return scores.reduce(
      (mask, score, hand) => mask | ((score === Math.max(...scores)) << hand),
      0,
    );
  });
}

/** Deals out every board, one by one, and has `winnersOf` rank them. */
export function countEveryBoard({ hands, board }, winnersOf) {
  const seen = [...hands.flat(), ...board];
  const deck = Array.from({ length: 52 }, (_, card) => card).filter((card) => !seen.includes(card));
  const deal = new Uint8Array(2 * hands.length + 5);
  deal.set(seen);
  const deals = new Uint8Array(deal.length * (board.length > 0 ? 990 : 1_712_304));
  let end = 0;
  const visit = (place, from) => {
    if (place === deal.length) {
      for (let index = 0; index < place; index++) deals[end++] = deal[index];
      return;
    }
    for (let index = from; index < deck.length; index++) {
      deal[place] = deck[index];
      visit(place + 1, index + 1);
    }
  };
  visit(seen.length, 0);

  const boardsByMask = new Array(64).fill(0);
  const masks = winnersOf(deals.subarray(0, end), hands.length);
  for (let index = 0; index < masks.length; index++) boardsByMask[masks[index]]++;
  const wins = hands.map((_, hand) => boardsByMask[1 << hand]);
  const shared = (hand) =>
    boardsByMask.reduce((sum, count, mask) => sum + count * ((mask >> hand) & 1), 0);
  return {
    boards: masks.length,
    wins,
    ties: wins.map((outright, hand) => shared(hand) - outright),
  };
}

/** Calls `visit` with every hand of `size` cards, in one array that it must not keep. */
export function everyHand(size, visit) {
  const cards = new Uint8Array(size);
  const fill = (place, from) => {
    for (let card = from; card < 52; card++) {
      cards[place] = card;
      if (place === size - 1) visit(cards);
      else fill(place + 1, card + 1);
    }
  };
  fill(0, 0);
}
