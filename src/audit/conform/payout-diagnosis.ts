// Four rules can make a winner's payout wrong, and the amount alone does not tell them apart: half
// of one price is often another stage's. So the case is played again with its prices changed. One
// price throughout leaves no wrong one to take, and a whole price leaves nothing to round.
import { roundPayout } from '../../hedgeem/rules/payout.js';
import { BETTING_STAGES } from '../../hedgeem/rules/stages.js';
import type { Rule } from './rules.js';
import { type BetMove, payoutAt, priceAt, totalOf, wins } from './script.js';
import { isSameAmount, type Trial } from './trial.js';

const PAYOUT_RULES: Rule[] = ['bets-accumulate', 'winner-paid', 'locked-odds', 'payout-rounding'];
const WHOLE_PRICE = 20;
const SHORT_PRICE = 1.01;
/** The units, in pence, to which an engine might round. */
const UNITS = [5, 10, 100];

function isRoundingOf(paid: number, due: number): boolean {
  const gap = Math.abs(paid - due);
  return gap <= 1 || UNITS.some((unit) => paid % unit === 0 && gap <= unit);
}

export function reachesCap(trial: Trial, bets: BetMove[]): boolean {
  const { maxWin } = trial.game;
  return maxWin !== null && trial.expectation(bets).outcome.winAmount === maxWin;
}

/** Blames bets that should pay just the cap, and do not. */
export async function judgeCap(trial: Trial, bets: BetMove[]): Promise<void> {
  const excess = (await trial.play(bets)).winAmount - (trial.game.maxWin as number);
  if (excess > 0) await trial.blame('win-cap', bets, 'It paid more than the cap.');
  if (excess < 0) await trial.blame('win-cap', bets, 'It paid less than the cap.', PAYOUT_RULES);
}

/**
 * Blames the wrong payout of a lone winning bet.
 * @returns False if the bet may not have stood.
 */
export async function judgePayout(trial: Trial, bet: BetMove): Promise<boolean> {
  const { deal } = trial.script;
  const { winAmount: paid, bets } = await trial.play([bet]);
  const price = priceAt(deal, bet);
  const due = payoutAt(price, bet);
  const isPaidAt = (other: unknown): boolean =>
    typeof other === 'number' &&
    other !== price &&
    Math.abs(roundPayout(other * bet.stakeAmount, trial.game) - paid) <= 1;
  const paidAt = async (onlyPrice: number): Promise<number> => {
    const terms = trial.repriced([bet], () => onlyPrice);
    return (await trial.play([bet], terms)).winAmount;
  };
  const wrongPrice = () => trial.blame('locked-odds', [bet], 'It paid the bet at another price.');
  const wrongRounding = (otherCauses?: Rule[]) =>
    trial.blame('payout-rounding', [bet], 'It rounded the payout wrongly.', otherCauses);
  const wrongAmount = () => trial.blame('winner-paid', [bet], 'It paid the winner a wrong amount.');

  trial.hidden.add('payout-rounding');
  if (trial.hasBlamed('locked-odds') && isPaidAt(bets?.[0].oddsAtBet)) return true;
  const [atOwnPrice, atWholePrice] = [await paidAt(price), await paidAt(WHOLE_PRICE)];
  if (paid === 0 && atWholePrice === 0) return judgeUnpaid(trial, bet);

  if (atWholePrice === atOwnPrice && atWholePrice === (await paidAt(SHORT_PRICE))) {
    // The engine makes its own prices, so the amount is all that there is to go on.
    const others = BETTING_STAGES.map((stage) => priceAt(deal, { ...bet, stage }));
    if (Math.abs(paid - due) <= 1)
      await wrongRounding(others.some(isPaidAt) ? ['locked-odds'] : []);
    else await (others.some(isPaidAt) ? wrongPrice() : wrongAmount());
    return true;
  }
  if (atOwnPrice !== paid) await wrongPrice();
  if (atOwnPrice === due) trial.hidden.delete('payout-rounding');
  else if (atWholePrice !== roundPayout(payoutAt(WHOLE_PRICE, bet), trial.game))
    await wrongAmount();
  else if (!isRoundingOf(atOwnPrice, due)) await wrongAmount();
  else {
    const isSure = Math.abs(atOwnPrice - due) <= 1 && atWholePrice !== trial.game.maxWin;
    await wrongRounding(isSure ? [] : ['winner-paid']);
  }
  return true;
}

async function judgeUnpaid(trial: Trial, bet: BetMove): Promise<boolean> {
  trial.hidden.add('locked-odds');
  await trial.blame('winner-paid', [bet], 'It paid the winner nothing.');
  for (const stage of trial.game.activeBettingStages) {
    if ((await trial.play([{ ...bet, stage }])).winAmount === 0) continue;
    const why = `A bet at ${bet.stage} does not count at the river, though one at ${stage} does.`;
    return trial.blame('bets-accumulate', [bet], why);
  }
  return Boolean((await trial.play([bet])).bets);
}

/**
 * Blames a payout that is not the earlier bets' plus the new bet's.
 * @returns False if some bet may not have stood as it was placed.
 */
export async function judgeSum(trial: Trial, earlier: BetMove[], bet: BetMove): Promise<boolean> {
  const moves = [...earlier, bet];
  const rows = trial.script.deal.record.handStageInfoList.length;
  const { maxWin, minStake } = trial.game;
  // At the changed prices, the cap would hide the fault unless the stakes were lowered.
  const mayReachCap = totalOf(moves) * (2 + rows) >= (maxWin ?? Infinity);
  const excessOf = async (given: BetMove[], priceOfRow?: (row: number) => number) => {
    const bets =
      priceOfRow && mayReachCap ? given.map((made) => ({ ...made, stakeAmount: minStake })) : given;
    const terms = priceOfRow && trial.repriced(moves, priceOfRow);
    const paid = async (part: BetMove[]) => (await trial.play(part, terms)).winAmount;
    const apart = (await paid(bets.slice(0, -1))) + (await paid(bets.slice(-1)));
    const excess = (await paid(bets)) - roundPayout(apart, trial.game);
    return isSameAmount(excess, 0) ? 0 : excess;
  };
  const excess = await excessOf(moves);
  if (excess === 0) return true;

  const atWholePrices = await excessOf(moves, (row) => 2 + row);
  // As high as any price just tried, so a cap on the payout that showed there shows here too.
  const onePrice = () => 2 + rows;
  const atOnePrice = await excessOf(moves, onePrice);
  const makesOwnPrices = atWholePrices === excess && atOnePrice === excess;
  const hasFraction = moves.some((move) => !Number.isInteger(priceAt(trial.script.deal, move)));
  if (hasFraction && Math.abs(excess) <= 1 && (atWholePrices === 0 || makesOwnPrices)) {
    const why = 'It did not round the payouts bet by bet.';
    await trial.blame('payout-rounding', moves, why, ['winner-paid']);
    return true;
  }
  if (Math.abs(atWholePrices) > 1 && atOnePrice === 0) {
    return trial.blame('locked-odds', moves, "One bet changed another's price.");
  }
  if (trial.hasBlamed('payout-rounding') && Math.abs(excess) <= Math.max(...UNITS)) return false;
  if (excess > 0 && moves.some((move) => !wins(trial.script.deal, move))) {
    return trial.blame('loser-unpaid', moves, 'A losing bet added to the payout.');
  }
  // If the outcome lists no bets, one that a later bet replaced looks like one that went unpaid.
  const atOneStage = moves.map((move) => ({ ...move, stage: earlier[0].stage }));
  const mayBeReplaced =
    !(await trial.play(moves)).bets &&
    earlier.some(({ handIndex }) => handIndex === bet.handIndex) &&
    (await excessOf(moves, () => 2)) !== 0;
  const hangsOnStages =
    atOnePrice !== 0 &&
    (await trial.accepts(atOneStage)) &&
    (await excessOf(atOneStage, onePrice)) === 0;
  if (mayBeReplaced || hangsOnStages) {
    await trial.blame('bets-accumulate', moves, 'One bet kept another from counting at the river.');
  }
  return trial.blame(
    'winner-paid',
    moves,
    'Placed together, the bets do not pay what they do apart.',
  );
}
