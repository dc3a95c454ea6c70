import { Engine } from './engine.mjs';

export function play(testCase) {
  const engine = new Engine(testCase);
  const accepted = [];
  for (const { type, handIndex, stakeAmount } of testCase.actions) {
    if (type === 'bet') accepted.push(engine.place(handIndex, stakeAmount));
    else if (type === 'cancel') engine.cancel(handIndex);
    else engine.advance();
  }
  const winAmount = engine.settle();
  return { accepted, winAmount, credits: engine.credits, bets: engine.bets };
}
