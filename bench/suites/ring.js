// Six players check and call to the showdown, on one thread.
import { createRequire } from 'node:module';
import { HoldemHand, playHand } from '../../dist/ring/index.js';
import { tallyRingBlock } from '../../dist/ring/simulation/tally.js';
import { readRingScenario } from '../../dist/scenario/ring.js';
import { openScenario } from '../../dist/scenario/source.js';
import { QUICK, race, report } from '../measure.js';

const Poker = createRequire(import.meta.url)('poker-ts');

const STACKS = new Array(6).fill(10_000);
const BLINDS = { smallBlind: 50, bigBlind: 100 };
const SCALE = QUICK ? 0.2 : 1;
const HANDS = { rival: 5000 * SCALE, library: 50_000 * SCALE, simulator: 500_000 * SCALE };

function playPokerTs() {
  const table = new Poker.Table(BLINDS, STACKS.length);
  // Deep enough that nobody busts, so that the same table can play on.
  for (const seat of STACKS.keys()) table.sitDown(seat, 1e9);
  let turns = 0;
  for (let hand = 0; hand < HANDS.rival; hand++) {
    table.startHand();
    while (table.isHandInProgress()) {
      for (; table.isBettingRoundInProgress(); turns++) {
        table.actionTaken(table.legalActions().actions.includes('check') ? 'check' : 'call');
      }
      table.endBettingRound();
      if (table.areBettingRoundsCompleted()) table.showdown();
    }
  }
  requireEveryTurn(turns, HANDS.rival);
}

async function playLibrary() {
  let turns = 0;
  const players = STACKS.map(() => ({ toCall }) => {
    turns++;
    return { type: toCall > 0 ? 'call' : 'check' };
  });
  for (let round = 0; round < HANDS.library; round++) {
    const options = { ...BLINDS, stacks: STACKS, seed: 'bench', round, button: round % 6 };
    await playHand(new HoldemHand(options), players);
  }
  requireEveryTurn(turns, HANDS.library);
}

function requireEveryTurn(turns, hands) {
  if (turns !== hands * 4 * STACKS.length) throw new Error(`${turns} turns in ${hands} hands`);
}

function simulator(bots) {
  const { cells } = readRingScenario(openScenario({ game: 'ring', bots }));
  return () => tallyRingBlock({ seed: 'bench', cells }, { first: 0, count: HANDS.simulator });
}

export async function run() {
  const seconds = await race({
    rival: playPokerTs,
    library: playLibrary,
    simulator: simulator('calling-station'),
    tight: simulator('tight-aggressive'),
  });
  const rate = (name) => (HANDS[name] ?? HANDS.simulator) / seconds[name];
  const unit = ' /s';
  report('poker-ts, hands', rate('rival'), { unit });
  report('simulator, hands', rate('simulator'), { unit });
  report('simulator against poker-ts', rate('simulator') / rate('rival'), { atLeast: 10 });
  report('playHand, hands', rate('library'), { unit });
  report('playHand against poker-ts', rate('library') / rate('rival'));
  report('simulator with tight-aggressive bots, hands', rate('tight'), { unit });
}
