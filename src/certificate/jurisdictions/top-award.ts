// How seldom the longest price wins, and the cap on prices that would make it common enough.
import { chancesAt } from '../../hedgeem/exact/chances.js';
import { theoryOf } from '../../hedgeem/exact/theory.js';
import { longestPriceFrom } from '../../hedgeem/largest-round/longest-price.js';
import type { TopAward } from '../../hedgeem/returns/bet-sums.js';
import type { Cell } from '../../hedgeem/rules/cell.js';
import { rulesOf } from '../../hedgeem/rules/stage-rules.js';
import type { BettingStage } from '../../hedgeem/rules/stages.js';
import type { CellResult } from '../../hedgeem/simulate/cell-result.js';
import { backingEveryHand } from '../measurements.js';

/** By Markov's inequality, a sampled frequency is over this many times the true one in under 1% of runs. */
const SAMPLING_ALLOWANCE = 100;

export interface TopPrice extends Pick<TopAward, 'odds' | 'oneInRounds'> {
  isExact: boolean;
  /** It wins at least once in this many rounds. */
  rarest: number;
}

function topPrice({ odds, oneInRounds }: TopAward, isExact: boolean): TopPrice {
  return { odds, oneInRounds, isExact, rarest: oneInRounds * (isExact ? 1 : SAMPLING_ALLOWANCE) };
}

/** Null if the run never met the longest price that a deal might give, so that its odds are unknown. */
export function topPriceOf(game: CellResult): TopPrice | null {
  // A cap on wins cuts what the price pays, and does not make it win more often.
  const exact = theoryOf({ ...backingEveryHand(game), maxWin: null }).exact?.topAward;
  if (exact) return topPrice(exact, true);
  const longest = game.activeBettingStages.map((stage) => {
    const rules = rulesOf(game, stage);
    return rules.odds(longestPriceFrom(rules)(0));
  });
  const seen = game.topAward;
  // A top award that the cap cuts is won at shorter prices too.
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
export function capThatSettles(game: Cell, rounds: number): number {
  const price = Math.max(
    ...game.activeBettingStages.map((stage) => commonPrice(game, stage, rounds)),
  );
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(price)) - 1);
  return Math.floor(price / unit) * unit;
}
