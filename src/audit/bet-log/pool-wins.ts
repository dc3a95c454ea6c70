// The test of wins for a game that deals from a pool. The pool decides who wins, so a hand is due
// what the pool's hands of its kind win, however far that is from its chance.
import type { Pricing } from '../../hedgeem/rules/pricing.js';
import { GameRules } from '../../hedgeem/rules/stage-rules.js';
import { BETTING_STAGES, type BettingStage, countsOfDealAt } from '../../hedgeem/rules/stages.js';
import { preference } from '../../hedgeem/rules/strategy.js';
import { winnersOfDeal } from '../../poker/cards/evaluator.js';
import { MAX_HANDS } from '../../poker/equity/kernel.js';
import { agreementLimit } from '../../stats/agreement.js';
import type { Deal } from '../deal.js';
import { CHANCE_BANDS, JOINT_CONFIDENCE, type WinSums, winsTest, zForEach } from '../wins.js';
import { LazyMap } from './lazy-map.js';
import type { PoolWins } from './log-audit.js';
import type { Pool } from './pool.js';

const SPOTS = BETTING_STAGES.length * MAX_HANDS;
const SINGLE_PICKS = ['favourite', 'longshot', 'best-value', 'worst-value'] as const;
/** In pence, for telling the best value from the worst. */
const STAKE = 100;
const OVERALL = 'all bets';

interface OpenHand {
  /** Its bit among a round's `handBits`. */
  spot: number;
  chance: number;
  won: number;
  /**
   * Its stage, its band of chance, how many hands are open, and which strategies would pick it. So
   * no named strategy prefers one hand of a kind to another, even in a biased pool.
   */
  kind: string;
  groups: string[];
}

function openHands(deal: Deal, stage: BettingStage, game: GameRules): OpenHand[] {
  const rules = game.at(stage, deal.hands);
  const counts = countsOfDealAt(stage, deal.cards, deal.hands);
  const winners = winnersOfDeal(deal.cards, deal.hands);
  const open = [...counts.keys()].filter((hand) => rules.isOpen(counts[hand]));
  const picked = SINGLE_PICKS.map((pick) => {
    const scores = open.map((hand) =>
      preference(pick, counts[hand], rules.payout(counts[hand], STAKE)),
    );
    return open[scores.indexOf(Math.max(...scores))];
  });
  return open.map((hand) => {
    const chance = counts[hand] / rules.boards;
    const bands = CHANCE_BANDS.filter(({ from, below }) => chance >= from && chance < below);
    return {
      spot: BETTING_STAGES.indexOf(stage) * MAX_HANDS + hand,
      chance,
      won: (winners >> hand) & 1,
      kind: `${stage} ${bands[0].name} ${open.length} ${picked.map((each) => each === hand)}`,
      groups: [OVERALL, `stage ${stage}`, ...bands.map(({ name }) => `chance ${name}`)],
    };
  });
}

/** A deal comes out the same every time, so the evidence is in the deals and not in their draws. */
class DealSums implements WinSums {
  observed = 0;
  expected = 0;
  variance = 0;
  chanceError = 0;
  /** The most wins by which one deal could fall short. */
  mostHands = 0;
  private dealSquares = 0;
  private handVariance = 0;
  private deal = { extraWins: 0, due: 0 };

  /** As in `winsTest`: `dealSquares` allows for a shared board, and `handVariance` for scarce wins. */
  get residualSquares(): number {
    return Math.max(this.dealSquares, this.handVariance);
  }

  add(times: number, won: number, due: number): void {
    const variance = Math.max(0, due * (1 - due));
    this.observed += times * won;
    this.expected += times * due;
    this.variance += times * variance;
    this.handVariance += times * times * variance;
    this.deal.extraWins += times * (won - due);
    this.deal.due += times * due;
  }

  endDeal(): void {
    this.dealSquares += this.deal.extraWins ** 2;
    this.mostHands = Math.max(this.mostHands, this.deal.due);
    this.deal = { extraWins: 0, due: 0 };
  }
}

/** In how many rounds each hand of a pool was backed, at each stage. */
export class BackedHands {
  private readonly times: Uint32Array;

  constructor(private readonly pool: Pool) {
    this.times = new Uint32Array(pool.distinctDeals * SPOTS);
  }

  note(place: number, handBits: number): void {
    for (let spot = 0; handBits >> spot !== 0; spot++)
      this.times[place * SPOTS + spot] += (handBits >> spot) & 1;
  }

  /** Only too few wins fail it, as players who have learnt a pool may well win more. */
  check(pricing: Pricing, stages: readonly BettingStage[]): PoolWins {
    const game = new GameRules(pricing);
    const handsOf = (deal: Deal) => stages.flatMap((stage) => openHands(deal, stage, game));
    const kinds = new LazyMap((_: string) => ({ wins: 0, chances: 0 }));
    for (const { deal, copies } of this.pool.deals()) {
      for (const { kind, won, chance } of handsOf(deal)) {
        kinds.at(kind).wins += copies * won;
        kinds.at(kind).chances += copies * chance;
      }
    }
    const sums = new LazyMap((_: string) => new DealSums());
    for (const { deal, place } of this.pool.deals()) {
      const times = this.times.subarray(place * SPOTS, (place + 1) * SPOTS);
      if (!times.some(Boolean)) continue;
      for (const { spot, kind, won, chance, groups } of handsOf(deal)) {
        const due = (chance * kinds.at(kind).wins) / kinds.at(kind).chances;
        if (times[spot] > 0) for (const name of groups) sums.at(name).add(times[spot], won, due);
      }
      for (const group of sums.values()) group.endDeal();
    }
    const z = zForEach(JOINT_CONFIDENCE, sums.size);
    const groups = [...sums.keys()].sort().map((name) => {
      const { test } = winsTest(sums.at(name), z);
      return { name, wins: { ...test, agrees: test.agrees || test.observed > test.expected } };
    });
    const overall = sums.at(OVERALL);
    const { loss } = winsTest(overall, z);
    const { observed, expected } = overall;
    const luck = agreementLimit({ standardError: Math.sqrt(expected), largestPayout: 1 });
    const isHalved = expected - observed > Math.max(expected / 2, luck);
    return { groups, detectableLoss: loss < 1 ? loss : null, isHalved };
  }
}
