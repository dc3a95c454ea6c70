import { fairGames, POOL_GAME, poolText } from '../../support/pools.js';

/** The aces are closed. The kings need one of two kings among 44 cards, and the ladder offers 20. */
const turn = ({ board = '2c 7d 9c 4d', price = 20, wins = 2 } = {}) =>
  'hands,board,stage,hand_index,odds,wins\n' +
  `AsAh KsKh,${board},TURN,0,,42\nAsAh KsKh,${board},TURN,1,${price},${wins}\n`;

const files = {
  right: turn(),
  overpriced: turn({ price: 23 }),
  miscounted: turn({ wins: 3 }),
  impossible: turn({ board: '2c 7d 9c As' }),
  'game.yaml': 'hands: 2\nactiveBettingStages: [TURN]\nrounding: ladder',
};

export const neverLackEvidence = ['rows', 'figures', 'stages'];

const ofTables = [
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
].map((input) => ({ ...input, args: `${input.args} --scenario game.yaml`, files }));

const fair = fairGames(5200);
const upsets = fair.filter(({ upset }) => upset);
const everyPoolCheck = (status) =>
  Object.fromEntries(['return', 'seats', 'wins', 'cards'].map((name) => [`pool-${name}`, status]));

const ofPools = [
  [poolText(fair)],
  [poolText([...upsets, upsets[0]]), everyPoolCheck('failed')],
  [poolText([{ ...fair[0], board: fair[0].board.slice(0, 11) }]), everyPoolCheck('unchecked')],
].map(([pool, statuses]) => ({
  args: 'pool --pool --scenario game.json',
  statuses,
  files: {
    pool,
    'game.json': JSON.stringify({ ...POOL_GAME, houseMargin: '10%', tolerance: '10%' }),
  },
}));

export const inputs = [...ofTables, ...ofPools];
