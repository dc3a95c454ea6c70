// How seldom the longest price wins, and the cap on prices that would make it common enough.

import { counted, grouped } from '../../core/format.js';
import { chancesAt } from '../../hedgeem/exact/chances.js';
import { theoryOf } from '../../hedgeem/exact/theory.js';
import { longestPriceFrom } from '../../hedgeem/largest-round/longest-price.js';
import type { TopAward } from '../../hedgeem/returns/bet-sums.js';
import { formatOdds } from '../../hedgeem/returns/single-bet.js';
import type { Cell } from '../../hedgeem/rules/cell.js';
import { rulesOf } from '../../hedgeem/rules/stage-rules.js';
import type { BettingStage } from '../../hedgeem/rules/stages.js';
import type { CellResult } from '../../hedgeem/simulate/cell-result.js';
import { backingEveryHand, gameOf } from '../measurements.js';
import { type Judge, judged, type TopPrice } from './ruling.js';

/** By Markov's inequality, a sampled frequency is over this many times the true one in under 1% of runs. */
const SAMPLING_ALLOWANCE = 100;

function topPrice({ odds, oneInRounds }: TopAward, isExact: boolean): TopPrice {
  return { odds, oneInRounds, isExact, rarest: oneInRounds * (isExact ? 1 : SAMPLING_ALLOWANCE) };
}

/** Null if the run never met the longest price that a deal might give, so that its odds are unknown. */
function topPriceOf(game: CellResult): TopPrice | null {
  // A cap on wins cuts what the price pays, and does not make it win more often.
  const exact = theoryOf({ ...backingEveryHand(game), maxWin: null }).exact?.topAward;
  if (exact) return topPrice(exact, true);
  const longest = game.activeBettingStages.map((stage) => {
    const rules = rulesOf(game, stage);
    return rules.odds(longestPriceFrom(rules)(0));
  });
  const seen = game.topAward;
  // If the cap cuts the top award, shorter prices win it too, so its odds are not the top price's.
  if (!seen || seen.isCut || seen.odds < Math.max(...longest)) return null;
  return topPrice(seen, false);
}

/** The longest price which, with all that are longer, wins at least once in `rounds` at this stage. */
function commonPrice(game: Cell, stage: BettingStage, rounds: number): number {
  const rules = rulesOf(game, stage);
  const { counts, occurrences, total } = chancesAt(game.hands, stage);
  let winsNeeded = (Number(total) * rules.boards) / game.hands / rounds;
  for (let row = 0; row < counts.length; row++) {
    winsNeeded -= counts[row] * Number(occurrences[row]);
    if (winsNeeded <= 0) return rules.odds(counts[row]);
  }
  return 0;
}

/** Rounded down to two digits. For a game that the exact tables cover, whose prices come from a margin. */
function capThatSettles(game: Cell, rounds: number): number {
  const price = Math.max(
    ...game.activeBettingStages.map((stage) => commonPrice(game, stage, rounds)),
  );
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(price)) - 1);
  return Math.floor(price / unit) * unit;
}

export function describeTopPrice({ odds, oneInRounds, isExact }: TopPrice): string {
  const rounds = Math.max(1, Math.round(Number(oneInRounds.toPrecision(isExact ? 3 : 1))));
  return `The top price, ${formatOdds(odds, 2)}, wins once in about ${counted(BigInt(rounds), 'round')}.`;
}

/** @param mayBeShown Whether telling players the odds will do, if they are too long. */
export function onTopAward(mayBeShown: boolean): Judge {
  return (rounds, { cell }, measured) => {
    const game = gameOf(measured, cell);
    const top = topPriceOf(game);
    const capping = game.payTable ? 'A lower top price' : 'A cap on prices (maxOdds)';
    if (!top) {
      const unknown =
        'The run did not show how often the longest price that a deal might give wins.';
      return judged(
        'INCONCLUSIVE',
        null,
        `${unknown} ${capping} that is often reached would settle it.`,
      );
    }
    const found = describeTopPrice(top);
    if (top.rarest <= rounds) return judged('PASS', null, found);
    if (mayBeShown) {
      const shown =
        'So the line for players gives those odds. Whether players see them was not tested.';
      return { ...judged('PASS', null, `${found} ${shown}`), toShow: top };
    }
    if (!top.isExact) {
      return judged(
        'INCONCLUSIVE',
        null,
        `${found} That is too near the limit for a sample. ${capping} would settle it.`,
      );
    }
    const cap = game.payTable ? '' : ` at ${grouped(capThatSettles(game, rounds))}`;
    const doubt =
      'That is past the limit if a play is a round, and the rule does not say whether it is that or a bet.';
    return judged('INCONCLUSIVE', null, `${found} ${doubt} ${capping}${cap} would settle it.`);
  };
}
