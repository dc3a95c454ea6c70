// A small Texas HedgeEm engine, which stands in for a studio's in the manual.
// Money is in pence. A stage is its id: -1 for ANTE-BET, up to 3 for RIVER.
const STAGES = ['ANTE-BET', 'PRE-FLOP', 'POST-FLOP', 'TURN', 'RIVER'];
const RIVER = 3;
const MILLION = 1e6;

const total = (bets) => bets.reduce((sum, bet) => sum + bet.stakeAmount, 0);
/** In whole numbers, since floating point misses some half pennies. */
const payout = (bet) =>
  Math.round((bet.stakeAmount * Math.round(bet.oddsAtBet * MILLION)) / MILLION);

export class Engine {
  stage = -1;
  bets = [];

  /** @param table The deal and its prices, the credits, and the game's stages and limits. */
  constructor(table) {
    this.table = table;
    this.credits = table.credits;
  }

  row(stage, hand) {
    const { handStageInfoList, numberOfHands } = this.table.record;
    return handStageInfoList[stage * numberOfHands + hand];
  }

  isValid(handIndex, stake) {
    const { record, minStake, stakeStep } = this.table;
    const isHand =
      Number.isInteger(handIndex) && handIndex >= 0 && handIndex < record.numberOfHands;
    return isHand && stake >= minStake && (stake - minStake) % stakeStep === 0;
  }

  /** @returns Whether the bet was taken. */
  place(handIndex, stakeAmount) {
    if (!this.isValid(handIndex, stakeAmount)) return false;
    const { stage } = this;
    const { anteOdds, activeBettingStages, maxStakePerHand } = this.table;
    const oddsAtBet = stage < 0 ? anteOdds : this.row(stage, handIndex).oddsRounded;
    const onHand = total(this.bets.filter((bet) => bet.handIndex === handIndex));
    if (!activeBettingStages.includes(STAGES[stage + 1]) || oddsAtBet === 0) return false;
    if (stakeAmount > this.credits || onHand + stakeAmount > maxStakePerHand) return false;
    this.credits -= stakeAmount;
    this.bets.push({ stage, handIndex, stakeAmount, oddsAtBet });
    return true;
  }

  cancel(hand) {
    const kept = this.bets.filter((bet) => bet.handIndex !== hand || bet.stage !== this.stage);
    this.credits += total(this.bets) - total(kept);
    this.bets = kept;
  }

  advance() {
    this.stage++;
  }

  /** @returns The winnings. */
  settle() {
    const won = this.bets.filter((bet) => this.row(RIVER, bet.handIndex).statusIsWinner);
    const due = won.reduce((sum, bet) => sum + payout(bet), 0);
    const winAmount = Math.min(due, this.table.maxWin ?? Infinity);
    this.credits += winAmount;
    return winAmount;
  }
}
