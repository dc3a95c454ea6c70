/** The aces are closed. The kings need one of two kings among 44 cards, and the ladder offers 20. */
const turn = ({ board = '2c 7d 9c 4d', price = 20, wins = 2 } = {}) =>
  'hands,board,stage,hand_index,odds,wins\n' +
  `AsAh KsKh,${board},TURN,0,,42\nAsAh KsKh,${board},TURN,1,${price},${wins}\n`;

const files = {
  right: turn(),
  overpriced: turn({ price: 23 }),
  miscounted: turn({ wins: 3 }),
  impossible: turn({ board: '2c 7d 9c As' }),
  lucky: turn({ board: '2c 7d 9c 4d Kd' }),
  'game.yaml': 'hands: 2\nactiveBettingStages: [TURN]\nrounding: ladder',
};

export const neverLackEvidence = ['rows', 'figures', 'stages'];

export const inputs = [
  { args: 'right' },
  { args: 'overpriced', statuses: { prices: 'failed', 'highest-return': 'failed' } },
  { args: 'miscounted', statuses: { figures: 'failed' } },
  {
    args: 'impossible',
    statuses: {
      rows: 'failed',
      prices: 'unchecked',
      'highest-return': 'unchecked',
      hands: 'unchecked',
    },
  },
  { args: 'right --hands 3 --stages flop+turn', statuses: { hands: 'failed', stages: 'failed' } },
  { args: 'lucky --pool', statuses: { 'pool-seats': 'failed' } },
  { args: 'right --pool', statuses: { 'pool-seats': 'unchecked' } },
].map((input) => ({ ...input, args: `${input.args} --scenario game.yaml`, files }));
