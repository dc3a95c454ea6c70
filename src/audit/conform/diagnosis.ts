// Finds the rules that a wrong outcome breaks. Only a lone bet is compared with `Round`. A longer
// case is compared with the engine's own outcomes for its parts, so a fault in a part cancels out
// and is blamed once, where it first shows.
import { isDeepStrictEqual } from 'node:util';
import { MOST_FREE_MOVES } from './aims.js';
import { ampleCredits } from './chooser.js';
import { judgeCap, judgePayout, judgeSum, reachesCap } from './payout-diagnosis.js';
import { GaveUp, type Outcome } from './protocol.js';
import { RULE_NAMES, type Rule } from './rules.js';
import { type BetMove, isBet, isValidBet, type Move, mergedBets, wins } from './script.js';
import type { Suite } from './suite.js';
import { isSameAmount, listDifferences, settlesAlike, type Trial } from './trial.js';

/** These need nothing but `accepted`, whatever else went wrong. */
const ACCEPTANCE_RULES: readonly Rule[] = [
  'stage-open',
  'stage-closed',
  'closed-hand',
  'stake-limit',
  'bet-valid',
];
/** A stage that refuses this many open hands of other deals takes no bets. */
const OTHER_DEALS_TRIED = 12;

const WRONGLY_TAKEN: Partial<Record<Rule, string>> = {
  'stage-closed': 'It took a bet at a stage that takes none.',
  'closed-hand': 'It took a bet on a closed hand.',
  credits: 'It took a bet of more than the credits.',
  'bet-valid': 'It took a bet that is not valid.',
  'stake-limit': 'It let a hand pass its limit.',
};

const acceptsAlike = (a: Outcome, b: Outcome): boolean => isDeepStrictEqual(a.accepted, b.accepted);
const isAlike = (a: Outcome, b: Outcome): boolean =>
  acceptsAlike(a, b) &&
  settlesAlike(a, b) &&
  a.winAmount === b.winAmount &&
  a.credits === b.credits;

/** Fills in the trial's faults, and the rules that they hide. */
export async function diagnose(trial: Trial, suite: Suite): Promise<void> {
  const { game, script } = trial;
  try {
    await diagnoseOutcome(trial, suite);
  } catch (error) {
    if (!(error instanceof GaveUp)) throw error;
    // Replay only the valid moves. If the adapter gives up on those too, the error ends the run.
    await trial.play(script.moves.filter((move) => !isBet(move) || isValidBet(game, move)));
    const why = `It should refuse the bet, but ${error.reason.split('\n')[0]}`;
    trial.faults.push({ rule: 'bet-valid', why, script, outcome: null });
  }
}

async function diagnoseOutcome(trial: Trial, suite: Suite): Promise<void> {
  const { moves } = trial.script;
  const [outcome, expected] = [await trial.play(moves), trial.expected.outcome];
  if (isAlike(outcome, expected)) return;
  const isWhollyJudged = await new Diagnosis(trial, suite).check(moves);
  // No wrong outcome may pass, and the checks forgive the noise of floating point.
  if (trial.faults.length === 0) {
    const rule = outcome.winAmount === expected.winAmount ? 'credits' : 'payout-rounding';
    await trial.blame(rule, moves, 'An amount is not the whole number of pence that is due.');
  }
  if (isWhollyJudged) return;
  for (const rule of RULE_NAMES) {
    if (!acceptsAlike(outcome, expected) || !ACCEPTANCE_RULES.includes(rule))
      trial.hidden.add(rule);
  }
}

/** Each check answers whether the engine is still in a state from which more can be judged. */
class Diagnosis {
  private readonly checked = new Map<string, boolean>();

  constructor(
    private readonly trial: Trial,
    private readonly suite: Suite,
  ) {}

  async check(moves: readonly Move[]): Promise<boolean> {
    if (moves.length > MOST_FREE_MOVES) return this.checkLongCase(moves);
    const key = JSON.stringify(moves);
    if (!this.checked.has(key)) this.checked.set(key, await this.checkLastMove(moves));
    return this.checked.get(key) as boolean;
  }

  /** Finds by bisection a move at which the case goes wrong, and checks that one. */
  private async checkLongCase(moves: readonly Move[]): Promise<boolean> {
    const { trial } = this;
    const isRight = async (part: readonly Move[]) =>
      isAlike(await trial.play(part), trial.expectation(part).outcome);
    if (await isRight(moves)) return true;
    let [right, wrong] = [0, moves.length];
    while (wrong - right > 1) {
      const middle = (right + wrong) >> 1;
      if (await isRight(moves.slice(0, middle))) right = middle;
      else wrong = middle;
    }
    await this.checkLastMove(moves.slice(0, wrong));
    return false;
  }

  private async checkLastMove(moves: readonly Move[]): Promise<boolean> {
    const { trial } = this;
    const [earlier, last] = [moves.slice(0, -1), moves.at(-1)];
    if (!last) return this.emptyRound();
    if (!(await this.check(earlier))) return false;
    const [before, after] = [await trial.play(earlier), await trial.play(moves)];
    if (before.accepted.some((accepted, index) => accepted !== after.accepted[index])) {
      const rule = isBet(last) ? 'bets-accumulate' : 'cancel';
      return trial.blame(rule, moves, 'The last move changed whether an earlier bet was accepted.');
    }
    if (!isBet(last)) return this.cancel(moves);
    const { standing } = trial.expectation(earlier);
    if (standing.length < earlier.length)
      return this.betAfterUndoneMoves(moves, [...standing, last]);

    const refusal = trial.expectation(moves).refusals.get(last);
    if (refusal) return this.refusedBet(moves, refusal);
    if (earlier.length > 0 && !(await this.check([last]))) return false;
    if (!after.accepted.at(-1)) return this.wrongRefusal(standing, last);
    return earlier.length > 0 ? this.addedBet(standing, last) : this.loneBet(last);
  }

  private async emptyRound(): Promise<boolean> {
    const { trial } = this;
    const outcome = await trial.play([]);
    if (outcome.bets?.length)
      return trial.blame('bets-accumulate', [], 'It lists a bet never made.');
    if (outcome.winAmount !== 0) return trial.blame('loser-unpaid', [], 'It paid without a bet.');
    return this.costs([], 0);
  }

  private async loneBet(bet: BetMove): Promise<boolean> {
    const { trial } = this;
    const outcome = await trial.play([bet]);
    const expected = trial.expectation([bet]).outcome;
    for (const [rule, field] of listDifferences(outcome.bets, expected.bets)) {
      if (rule === 'bets-accumulate') {
        return trial.blame(rule, [bet], 'At the river, the bet is not listed as it was placed.');
      }
      await trial.blame(rule, [bet], `It lists the bet with the wrong ${field}.`);
    }
    if (reachesCap(trial, [bet])) await judgeCap(trial, [bet]);
    else if (outcome.winAmount !== expected.winAmount) {
      if (!wins(trial.script.deal, bet)) {
        await trial.blame('loser-unpaid', [bet], 'A losing bet has a payout.');
      } else if (!(await judgePayout(trial, bet))) return false;
    }
    return this.costs([bet], bet.stakeAmount);
  }

  /** The outcome should be that of the earlier bets, plus that of the new one alone. */
  private async addedBet(earlier: BetMove[], bet: BetMove): Promise<boolean> {
    const { trial } = this;
    const moves = [...earlier, bet];
    const [before, alone] = [await trial.play(earlier), await trial.play([bet])];
    const listed = before.bets && alone.bets && [...before.bets, ...alone.bets];
    for (const [rule, field] of listDifferences((await trial.play(moves)).bets, listed)) {
      await trial.blame(rule, moves, `Placed together, the bets are listed with a wrong ${field}.`);
      if (rule !== 'stage-recorded') return false;
    }
    if (reachesCap(trial, moves)) await judgeCap(trial, moves);
    else if (!(await judgeSum(trial, earlier, bet))) return false;
    return this.costs(moves, trial.staked(before) + trial.staked(alone));
  }

  private async refusedBet(moves: readonly Move[], rule: Rule): Promise<boolean> {
    const { trial } = this;
    const [before, after] = [await trial.play(moves.slice(0, -1)), await trial.play(moves)];
    if (after.accepted.at(-1)) return trial.blame(rule, moves, WRONGLY_TAKEN[rule] as string);
    if (!settlesAlike(before, after)) {
      return trial.blame(rule, moves, 'A refused bet changed the bets or their payout.');
    }
    if (isSameAmount(trial.staked(before), trial.staked(after))) return true;
    return trial.blame('credits', moves, 'A refused bet changed the credits.');
  }

  /** Changes one thing at a time, until the engine takes the bet. */
  private async wrongRefusal(earlier: BetMove[], bet: BetMove): Promise<false> {
    const { trial, suite } = this;
    const moves = [...earlier, bet];
    const blame = (rule: Rule, what: string) => trial.blame(rule, moves, `It refused ${what}.`);
    const credits = ampleCredits(trial.game);
    const miscounts = earlier.length > 0 && trial.hasBlamed('credits');
    if (miscounts || (await trial.accepts(moves, { credits }))) {
      return blame('credits', 'a bet that the credits cover');
    }
    const choose = suite.chooser(0);
    const { minStake, stakeStep, maxStakePerHand } = trial.game;
    const middleStake = choose.largestStake(Math.max(minStake, Math.floor(maxStakePerHand / 2)));
    // If it takes a larger stake, then its minimum or its step is wrong, and not its limit.
    const larger = [bet.stakeAmount + stakeStep, middleStake, choose.largestStake()].filter(
      (stake) => earlier.length === 0 && stake > bet.stakeAmount && stake <= maxStakePerHand,
    );
    for (const stakeAmount of larger) {
      if (await trial.accepts([{ ...bet, stakeAmount }], { credits })) {
        return blame('bet-valid', 'a permitted stake');
      }
    }
    for (const stakeAmount of [minStake, middleStake]) {
      const restaked = moves.map((move) => ({ ...move, stakeAmount }));
      if (await trial.accepts(restaked, { credits })) {
        return blame('stake-limit', 'a stake that is within the limits');
      }
    }
    // If it refuses the same stakes in fewer bets too, then their number is not the cause.
    const merged = mergedBets(moves).map((all) => ({
      ...all,
      stakeAmount: choose.largestStake(all.stakeAmount),
    }));
    if (merged.length < moves.length && !(await trial.accepts(merged))) {
      if (!(await this.check(merged))) return false;
    }
    if (earlier.length > 0) return blame('bets-accumulate', 'a bet that it takes when alone');
    for (let tried = 0; tried < OTHER_DEALS_TRIED; tried++) {
      const other = choose.script((c) => c.bets(c.open(({ stage }) => stage === bet.stage)), 1);
      if (other && (await trial.accepts(other.moves, other))) {
        return blame('closed-hand', 'a bet on an open hand');
      }
    }
    return blame('stage-open', `every bet that was tried at ${bet.stage}`);
  }

  /** The outcome should be as if the cancelled bets had never been placed. */
  private async cancel(moves: readonly Move[]): Promise<boolean> {
    const { trial } = this;
    const earlier = moves.slice(0, -1);
    const { standing, outcome } = trial.expectation(moves);
    if (!(await this.check(standing))) return false;
    const [after, unplaced] = [await trial.play(moves), await trial.play(standing)];
    if (!settlesAlike(after, unplaced)) {
      return trial.blame('cancel', moves, 'The cancel did not leave the right bets standing.');
    }
    // An engine that took the wrong sum for a bet may give back either that sum or the stake.
    const due = trial.staked(trial.expectation(earlier).outcome) - trial.staked(outcome);
    const costs = [trial.staked(unplaced), trial.staked(await trial.play(earlier)) - due];
    if (costs.some((cost) => isSameAmount(cost, trial.staked(after)))) return true;
    return trial.blame('cancel', moves, 'The cancel did not refund the right sum.');
  }

  /** Cancelled and refused bets should leave no trace on a later bet. */
  private async betAfterUndoneMoves(moves: readonly Move[], plain: BetMove[]): Promise<boolean> {
    const { trial } = this;
    if (!(await this.check(plain))) return false;
    const [after, without] = [await trial.play(moves), await trial.play(plain)];
    const isSame =
      after.accepted.at(-1) === without.accepted.at(-1) && settlesAlike(after, without);
    if (trial.hasBlamed('credits')) return isSame;
    if (isSame && isSameAmount(trial.staked(after), trial.staked(without))) return true;

    // To tell whether a refusal or a cancel is to blame, keep the refused bets and drop the cancels.
    const { refusals } = trial.expectation(moves.slice(0, -1));
    const uncancelled = moves.filter(
      (move) => refusals.has(move) || plain.includes(move as BetMove),
    );
    if (uncancelled.length === moves.length) {
      const rule = [...refusals.values()].at(-1) as Rule;
      return trial.blame(rule, moves, 'A refused bet changed what became of a later one.');
    }
    if (!(await this.check(uncancelled))) return false;
    return trial.blame('cancel', moves, 'A cancel changed what became of a later bet.');
  }

  private async costs(moves: readonly Move[], cost: number): Promise<true> {
    const { trial } = this;
    if (!isSameAmount(trial.staked(await trial.play(moves)), cost)) {
      await trial.blame('credits', moves, 'The credits are not start - bets + winAmount.');
    }
    return true;
  }
}
