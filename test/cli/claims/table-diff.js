const table = (river, price) =>
  `hands,board,hand_index,odds\nAsAh KsKh,2c 7d 9c ${river},0,\nAsAh KsKh,2c 7d 9c ${river},1,${price}\n`;

const files = { old: table('4d', 20), repriced: table('4d', 21), other: table('5d', 20) };

export const neverLackEvidence = ['rows'];

export const inputs = [
  { args: 'old old' },
  { args: 'old repriced', statuses: { rows: 'passed', figures: 'failed' } },
  { args: 'old other', statuses: { rows: 'failed', figures: 'unchecked' } },
].map((input) => ({ ...input, files }));
