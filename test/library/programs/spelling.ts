// A misspelt name does not compile, and whatever the manual shows does. This is never run.
import {
  auditLog,
  checkTable,
  conform,
  design,
  odds,
  Round,
  rtp,
  type ScenarioInput,
  simulate,
  solve,
} from 'hedgeem-rtp';

// The compiler takes these names for plain strings.
const game = { hands: 3, activeBettingStages: ['TURN'], rounding: 'ladder', houseMargin: '3%' };
const baseline = await rtp(game);
await rtp(game, { houseMargin: '3.1%', baseline });
await rtp('game.yaml', game);
await simulate({ cells: [game], sweep: { rounding: [game.rounding] } });
await checkTable('odds.csv', { scenario: game });
await auditLog('bets.csv', game);
await conform('engine.js', { scenario: game, rounding: 'floor:0.1' });

await simulate(
  { activeBettingStages: 'flop+turn', rounding: [{ below: 5, step: 0.1 }, { step: 1 }] },
  { strategy: { minValue: '100%', TURN: 'favourite' }, maxOdds: { TURN: 40, flop: null } },
);
await solve({ sweep: { activeBettingStages: 'every-combination', stake: [25, '£1'] } });
await rtp({ sweep: { activeBettingStages: [['TURN'], 'all'], rounding: ['none', 'floor:0.1'] } });

// What a result holds can be run again.
const [{ activeBettingStages, rounding, houseMargin, maxOdds, payTable, strategy }] =
  baseline.cells;
await rtp({ activeBettingStages, rounding, houseMargin, maxOdds, payTable, strategy });

const [{ rows }] = (await design(game, { targetRtp: '95%' })).stages;
await rtp({ payTable: rows });
odds(['AsKd', 'QhQc'], { payTable: rows });
new Round({ hands: ['AsKd', 'QhQc'], board: '2h7d9c3sKh', payTable: rows });

// @ts-expect-error
await rtp({ activeBettingStages: ['TRUN'] });
// @ts-expect-error
await rtp({ activeBettingStages: 'flop+trun', name: game.rounding });
// @ts-expect-error
await rtp(game, { rounding: 'laddr' });
// @ts-expect-error
await rtp({ houseMargin: { TRUN: '3%' } });
// @ts-expect-error
await rtp({ rounding: { TURN: 'floor:' } });
// @ts-expect-error
await simulate({ sweep: { rounding: ['none', 'flor:0.1'] } });
// @ts-expect-error
await solve({ cells: [{ strategy: 'favourit' }] });
// @ts-expect-error
await design({}, { activeBettingStages: ['RIVER'] });
// @ts-expect-error
await checkTable('odds.csv', { rounding: 'laddr' });
// @ts-expect-error
await auditLog('bets.csv', { scenario: { activeBettingStages: ['TRUN'] } });
// @ts-expect-error
await conform('engine.js', { rounding: 'laddr' });
// @ts-expect-error
odds(['AsKd', 'QhQc'], { rounding: 'laddr' });
// @ts-expect-error
export const declared: ScenarioInput = { rounding: 'laddr' };
