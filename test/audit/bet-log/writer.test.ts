import { describe, expect, it } from 'vitest';
import { auditLog } from '../../../dist/audit/bet-log/audit-log.js';
import { playRound } from '../../../dist/hedgeem/rules/play-round.js';
import { PICKS } from '../../../dist/hedgeem/rules/strategy.js';
import { scratchFiles } from '../../files/scratch.js';
import { cellOf } from '../../support/simulation.js';
import { logText, recordsOf } from '../samples.js';

const save = scratchFiles();
const ROUNDS = 100;

describe('a simulated log', () => {
  it.each([
    ...PICKS.map((strategy, index) => ({ strategy, hands: 2 + (index % 5), stages: 'all' })),
    { stages: 'all', stake: 2000, rounding: 'ladder' },
    { stages: 'flop+turn', stake: 15, maxOdds: 12.5, strategy: { pick: 'random', minOdds: 2 } },
  ])('holds the bets of the readable round, and audits clean, for %j', async (settings) => {
    const cell = cellOf(settings);
    const log = await logText(cell, ROUNDS, 'same');
    const played = Array.from({ length: ROUNDS }, (_, round) => playRound('same', cell, round));
    const expected = played.flatMap(({ round, hands, board, bets }) =>
      bets.map((bet) => ({
        round_id: String(round),
        hands: hands.join(' '),
        board: board.join(' '),
        stage: bet.stage,
        hand_index: String(bet.handIndex),
        stake: String(bet.stakeAmount),
        odds: expect.closeTo(bet.oddsAtBet, 5.9),
        payout: String(bet.payout),
      })),
    );
    expect(recordsOf(log).map((row) => ({ ...row, odds: Number(row.odds) }))).toMatchObject(
      expected,
    );

    const sum = (key) =>
      played.flatMap(({ bets }) => bets).reduce((total, bet) => total + bet[key], 0);
    expect(await auditLog(save(log), cell, { mustCatch: null })).toMatchObject({
      verdict: 'PASS',
      faults: [],
      totalPaid: sum('payout'),
      expectedRtp: expect.closeTo(sum('expectedPayout') / sum('stakeAmount'), 12),
    });
  });

  it('takes its times from the round numbers', async () => {
    const last = recordsOf(await logText(cellOf({ stages: 'ante' }), 5000)).at(-1);
    expect(last).toMatchObject({ round_id: '4999', time: '2026-01-01T01:23:19Z' });
  });
});
