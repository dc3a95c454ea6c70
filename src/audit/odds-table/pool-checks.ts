// What a pool's return as dealt says of each of its checks.
import {
  counted,
  exactPercent,
  grouped,
  percent,
  points,
  pounds,
  targetBand,
} from '../../core/format.js';
import { listOf } from '../../core/text.js';
import { inPence } from '../../hedgeem/rules/limits.js';
import {
  type CheckName,
  type Evidenced,
  failed,
  passed,
  skipped,
  unchecked,
} from '../../stats/checks.js';
import { zFor } from '../../stats/distributions.js';
import { FEWEST_ROUNDS, judgeInterval, roundsToShrink } from '../../stats/verdict.js';
import { ofBattery } from '../shuffle/checks.js';
import { MUST_CATCH } from '../wins.js';
import type { POOL_CLAIM } from './checks.js';
import { CHANCE_Z, type PoolReturn } from './pool.js';
import type { GroupOfWins } from './pool-wins.js';

const CURE = 'Players really get what the pool pays, and the cure is to deal each round afresh.';
const NO_BETS = 'The pool has no open bet to settle.';

/** Why a pool's return is off its target, as far as its deals tell. */
function causesOfMiss(pool: PoolReturn): string[] {
  const { deals, tolerance } = pool;
  if (deals < FEWEST_ROUNDS) return ['So few deals meet a target only by luck.', CURE];
  const due = Number(pool.dueRtp);
  // Under a cap, `dueRtp` has the actual forfeits taken off, so it too varies with the boards.
  const leeway =
    CHANCE_Z * Number(pool.maxWin === null ? pool.dueStandardError : pool.standardError);
  const isChance = pool.isChance && pool.wins.every(({ agrees }) => agrees);
  const beyondChance = `On fair boards they were due ${percent(due, 2)}, and chance does not explain the gap.`;
  if (!isChance) return [beyondChance, CURE];
  if (judgeInterval({ low: due - leeway, high: due + leeway }, pool) === 'FAIL') {
    return [
      `Even on fair boards these hands and prices were due ${percent(due, 2)}.`,
      'Use rtp to see whether the game meets its target when it deals afresh.',
    ];
  }
  const error = Number(pool.standardError);
  const needed = roundsToShrink(deals, zFor(0.95) * error, tolerance);
  const size = Number.isFinite(needed)
    ? `needs about ${counted(needed, 'deal')}`
    : 'is too narrow for any';
  return [
    `Chance explains this: a fair pool of ${counted(deals, 'deal')} is typically ${points(error, 1)} points out, and this tolerance ${size}.`,
    CURE,
  ];
}

function ofReturn(pool: PoolReturn): Evidenced {
  const { rtp, stages, stake, maxWin } = pool;
  if (rtp === null) return unchecked(NO_BETS);
  const cap = maxWin === null ? '' : `, with wins capped at ${pounds(maxWin)},`;
  const returns = `As dealt, ${inPence(stake)} on every open hand at ${listOf(stages, 'and')}${cap} returns ${percent(rtp, 2)}`;
  if (judgeInterval({ low: rtp, high: rtp }, pool) === 'PASS') {
    return passed(`${returns}, within ${targetBand(pool)}.`);
  }
  return failed(`${returns}, outside ${targetBand(pool)}.`, ...causesOfMiss(pool));
}

function ofSeats({ seats }: PoolReturn, highestReturn: number | null): Evidenced {
  if (highestReturn === null) return skipped('The highest return is lifted.');
  if (seats.length === 0) return unchecked(NO_BETS);
  const limit = exactPercent(highestReturn);
  const over = seats.filter(({ rtp }) => rtp > highestReturn).sort((a, b) => b.rtp - a.rtp);
  if (over.length === 0) return passed(`No seat returns over ${limit} at any stage.`);
  const [{ stake, handIndex, stage, rtp }] = over;
  const others =
    over.length > 1 ? `, and ${grouped(over.length)} seats and stages are over it in all` : '';
  const isChance = over.every((seat) => seat.isChance && seat.dueRtp <= highestReturn);
  return failed(
    `As dealt, ${inPence(stake)} on hand ${handIndex} at ${stage} returns ${percent(rtp, 2)}. The limit is ${limit}${others}.`,
    ...(isChance ? ['Chance can favour a seat that much in a pool of this size.', CURE] : []),
  );
}

function winsText({ by, name, observed, expected }: GroupOfWins): string {
  const hands = {
    overall: 'Open hands',
    stage: `Open hands at ${name}`,
    chance: `Hands with a chance of ${name}`,
  };
  return `${hands[by]} won ${counted(observed, 'time')}, against ${grouped(Math.round(expected))} due.`;
}

function ofWins({ wins }: PoolReturn): Evidenced {
  if (wins.length === 0) return unchecked(NO_BETS);
  const gap = ({ observed, expected, allowed }: GroupOfWins): number =>
    Math.abs(observed - expected) / allowed;
  const off = wins.filter(({ agrees }) => !agrees).sort((a, b) => gap(b) - gap(a));
  if (off.length > 0) {
    return failed(
      winsText(off[0]),
      `Wins are beyond chance in ${grouped(off.length)} of ${counted(wins.length, 'group')}.`,
    );
  }
  const loss = wins[0].detectableLoss ?? 1;
  if (loss > MUST_CATCH) {
    return unchecked(
      `The pool is too small to show the loss of ${exactPercent(MUST_CATCH)} of its wins.`,
    );
  }
  return passed(
    `Hands win as often as is due, and the loss of ${Math.ceil(100 * loss)}% of the wins would have shown.`,
  );
}

function ofCards({ cards, deals }: PoolReturn): Evidenced {
  if (cards) return ofBattery(cards);
  return unchecked(
    deals > 0 ? 'Deals of different sizes cannot be tested as one shuffle.' : NO_BETS,
  );
}

export function poolEvidence(
  pool: PoolReturn,
  highestReturn: number | null,
): Partial<Record<CheckName<typeof POOL_CLAIM>, Evidenced>> {
  const partial = unchecked(
    `${counted(pool.gamesLeftOut, 'game')} cannot be played from the table.`,
    'A pool needs all five board cards of each deal, and its rows once at each stage that takes bets.',
  );
  // The games that were left out might make up for the rest, or hide a fault.
  const whole = (found: Evidenced): Evidenced =>
    pool.gamesLeftOut > 0 && found.status !== 'skipped' ? partial : found;
  return {
    'pool-return': whole(ofReturn(pool)),
    'pool-seats': whole(ofSeats(pool, highestReturn)),
    'pool-wins': whole(ofWins(pool)),
    'pool-cards': whole(ofCards(pool)),
  };
}
