// The test of wins, on every open hand of a pool: overall, by stage and by band of chance.
import { BETTING_STAGES, type BettingStage } from '../../hedgeem/rules/stages.js';
import {
  CHANCE_BANDS,
  JOINT_CONFIDENCE,
  noWins,
  type WinsTest,
  winsTest,
  zForEach,
} from '../wins.js';

export interface OpenHand {
  stage: BettingStage;
  chance: number;
  won: boolean;
}

export interface GroupOfWins extends WinsTest {
  by: 'overall' | 'stage' | 'chance';
  name: string;
  /** The share of its wins whose loss would fail it 19 times in 20, or null if not even all. */
  detectableLoss: number | null;
}

const GROUPS: (Pick<GroupOfWins, 'by' | 'name'> & { has(hand: OpenHand): boolean })[] = [
  { by: 'overall', name: 'all', has: () => true },
  ...BETTING_STAGES.map((name) => ({
    by: 'stage' as const,
    name,
    has: ({ stage }: OpenHand) => stage === name,
  })),
  ...CHANCE_BANDS.map(({ name, from, below }) => ({
    by: 'chance' as const,
    name,
    has: ({ chance }: OpenHand) => chance >= from && chance < below,
  })),
];

export class PoolWins {
  private readonly sums = GROUPS.map(noWins);

  /** @param hands Those of one deal, which share its board. */
  add(hands: readonly OpenHand[]): void {
    this.sums.forEach((sums, index) => {
      const own = hands.filter(GROUPS[index].has);
      let extraWins = 0;
      for (const { chance, won } of own) {
        sums.observed += Number(won);
        sums.expected += chance;
        sums.variance += chance * (1 - chance);
        extraWins += Number(won) - chance;
      }
      sums.residualSquares += extraWins ** 2;
      sums.mostHands = Math.max(sums.mostHands, own.length);
    });
  }

  /** The overall group first. None if no hand was open. */
  results(): GroupOfWins[] {
    const z = zForEach(JOINT_CONFIDENCE, this.sums.filter(({ variance }) => variance > 0).length);
    return GROUPS.flatMap(({ by, name }, index) => {
      if (this.sums[index].variance === 0) return [];
      const { test, loss } = winsTest(this.sums[index], z);
      return { by, name, ...test, detectableLoss: loss < 1 ? loss : null };
    });
  }
}
