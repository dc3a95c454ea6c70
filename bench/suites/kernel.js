// One thread, random four-hand deals. To add OMPEval, set OMPEVAL to a program of your own that:
// 1. takes the number of board cards showing, 0 or 3, as its argument;
// 2. reads deals of 13 bytes from standard input: four hands and then the board, each card as
//    4 × rank + suit;
// 3. prints the seconds that counting took, and then a line for each hand of each deal, with the
//    boards that it wins or ties.
import { deepStrictEqual } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { readScenario } from '../../dist/hedgeem/settings/scenario.js';
import { simulationRunner } from '../../dist/hedgeem/simulate/block-runner.js';
import { Dealer } from '../../dist/poker/cards/dealer.js';
import { countBoards } from '../../dist/poker/equity/kernel.js';
import { openScenario } from '../../dist/settings/source.js';
import { median, race, report } from '../measure.js';
import { countWithTable } from '../two-plus-two.js';

const { OMPEVAL } = process.env;
const deal = (count) => new Dealer('bench').deal({ first: 0, count }, 13);
const micros = (seconds) => `${(seconds * 1e6).toPrecision(3).replace(/^.*e.*$/, Number)} µs`;

function ompEval(deals, showing) {
  const output = execFileSync(OMPEVAL, [showing], {
    input: deals,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  const [seconds, ...counts] = output.trim().split('\n').map(Number);
  return { seconds, counts: Int32Array.from(counts) };
}

/** Seconds a deal. The peers get fewer deals, and must give the kernel's counts on them. */
async function timeStage(showing, ownDeals, peerDeals, more = {}) {
  const [many, few] = [deal(ownDeals), deal(peerDeals)];
  const expected = countBoards(few, 4, showing);
  deepStrictEqual(countWithTable(few, showing), expected);
  const ompSeconds = [];
  const times = await race({
    kernel: () => countBoards(many, 4, showing),
    ...more,
    table: () => countWithTable(few, showing),
    // It times itself, which leaves out its start-up.
    omp: () => {
      if (!OMPEVAL) return;
      const { seconds, counts } = ompEval(few, showing);
      deepStrictEqual(counts, expected);
      ompSeconds.push(seconds);
    },
  });
  return {
    kernel: times.kernel / ownDeals,
    round: times.round / ownDeals,
    table: times.table / peerDeals,
    omp: OMPEVAL && median(ompSeconds) / peerDeals,
  };
}

function compare(name, own, peer, atLeast) {
  if (peer) report(name, peer / own, { atLeast, detail: `${micros(own)} against ${micros(peer)}` });
}

export async function run() {
  const rounds = 2 ** 19;
  const { cells } = readScenario(openScenario());
  const play = simulationRunner({ seed: 'bench', rounds, cells });
  const flop = await timeStage(3, rounds, 40_000, {
    round: () => play({ first: 0, count: rounds }),
  });
  const preFlop = await timeStage(0, 5000, 100);

  compare('pre-flop kernel against poker-evaluator', preFlop.kernel, preFlop.table, 100);
  compare('flop kernel against poker-evaluator', flop.kernel, flop.table, 15);
  compare("whole flop round against poker-evaluator's pricing", flop.round, flop.table, 10);
  compare('pre-flop kernel against OMPEval', preFlop.kernel, preFlop.omp, 300);
  compare('flop kernel against OMPEval', flop.kernel, flop.omp, 22);
  compare("whole flop round against OMPEval's pricing", flop.round, flop.omp, 12);
  if (!OMPEVAL) console.log('  OMPEVAL is not set, so OMPEval was left out.');
}
