import { describe, expect, it } from 'vitest';
import { auditLog } from '../../../dist/audit/bet-log/audit-log.js';
import { auditView } from '../../../dist/audit/bet-log/view.js';
import { terminalText } from '../../../dist/render/terminal.js';
import { scratchFiles } from '../../files/scratch.js';
import { cellOf } from '../../support/simulation.js';
import { csvOf } from '../samples.js';

const save = scratchFiles();
const LIMITS = { minStake: 50, stakeStep: 25, maxStakePerHand: 5000 };
/** Both hands lose to the third, so that any stake is rightly paid nothing. */
const BET = {
  round_id: 'R1',
  hands: 'AsAh QsQh KsKh',
  board: 'Jc 7d 9c 2d Kc',
  stage: 'TURN',
  hand_index: 1,
  stake: 100,
  payout: 0,
};
const CARDLESS = ['round_id', 'hand_index', 'stake', 'payout'];

async function faultsOf(changes, settings, columns) {
  const rows = changes.map((change) => ({ ...BET, ...change }));
  const options = { stated: Object.keys(settings), stdDev: 2, expectedRtp: 0.97 };
  const { faults } = await auditLog(save(csvOf(rows, columns)), cellOf(settings), options);
  return faults.map(({ line, fault, detail }) => `${line} ${fault}: ${detail}`);
}

describe.each([
  ['with cards', undefined],
  ['without', CARDLESS],
])('a stake in a log %s', (_, columns) => {
  it.each([
    [25, 'is under the minimum of 50p'],
    [60, 'is off the steps of 25p from 50p'],
    [5025, 'is past the limit of 5,000p a hand'],
  ])('of %dp %s, if that is stated', async (stake, why) => {
    expect(await faultsOf([{ stake }], LIMITS, columns)).toEqual([
      `2 bad-stake: a stake of ${stake.toLocaleString('en-GB')}p ${why}`,
    ]);
    expect(await faultsOf([{ stake }], {}, columns)).toEqual([]);
  });

  it('is held to no limit but those that are stated', async () => {
    expect(await faultsOf([{ stake: 900_001 }], { minStake: 50 }, columns)).toEqual([]);
    expect(await faultsOf([{ stake: 7 }], { maxStakePerHand: 5000 }, columns)).toEqual([]);
    expect(await faultsOf([{ stake: 25 }], { stakeStep: 25 }, columns)).toEqual([]);
  });

  it("adds up over its hand's round, however far apart the rows are", async () => {
    const other = { round_id: 'R2', board: 'Jc 7d 9c 3d Kc', stake: 5000 };
    const rows = [
      { stake: 3000, stage: 'POST-FLOP' },
      other,
      { stake: 5000, hand_index: 0 },
      { stake: 2000 },
      { stake: 50 },
    ];
    expect(await faultsOf(rows, LIMITS, columns)).toEqual([
      '6 bad-stake: a stake of 50p takes hand 1 to 5,050p, past the limit of 5,000p a hand',
    ]);
  });
});

it('a stated number of hands must be the number dealt', async () => {
  expect(await faultsOf([{}], { hands: 3 })).toEqual([]);
  expect(await faultsOf([{}], { hands: 4 })).toEqual([
    '2 impossible-cards: 3 hands were dealt, and the game has 4',
  ]);
  expect(await faultsOf([{ hand_index: 3 }], { hands: 3 }, CARDLESS)).toEqual([
    '2 impossible-cards: there is no hand 3: they count from 0 to 2',
  ]);
});

describe('in a log without cards', () => {
  it.each([
    ['1', '1.0'],
    ['B', 'B'],
    ['12', '12'],
  ])("a hand's stakes add up when it is written %s and %s", async (...names) => {
    const rows = names.map((hand_index) => ({ hand_index, stake: 3000 }));
    expect(await faultsOf(rows, LIMITS, CARDLESS)).toEqual([
      expect.stringMatching(/^3 bad-stake: .* to 6,000p/),
    ]);
  });

  it('a hand of two digits is past a stated number of hands', async () => {
    expect(await faultsOf([{ hand_index: 12 }], { hands: 4 }, CARDLESS)).toHaveLength(1);
  });

  it('the report names what it could not check, and claims no limit for it', async () => {
    const settings = { hands: 4, maxStakePerHand: 5000 };
    const options = { stated: Object.keys(settings), stdDev: 2, expectedRtp: 0.97 };
    const result = await auditLog(save('stake,payout\n100,0\n'), cellOf(settings), options);
    const words = terminalText(auditView(result, 5)).replace(/\s+/g, ' ');
    expect(words).toContain(
      'Not checked: stages, odds, payouts and repeated bets (there is no bet_id or transaction_id).',
    );
    expect(words).toContain('each bet was held to the limit alone');
    expect(words).not.toMatch(/4 hands|Pricing/);
  });
});
