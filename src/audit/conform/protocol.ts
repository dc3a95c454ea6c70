// What passes between this program and an adapter.
import { z } from 'zod';
import { InputError } from '../../core/errors.js';
import { counted } from '../../core/format.js';
import { shortened } from '../../core/text.js';
import type { GameRecord } from '../../hedgeem/rules/game-record.js';
import type { Limits } from '../../hedgeem/rules/limits.js';
import type { BettingStage } from '../../hedgeem/rules/stages.js';

export type Action =
  | { type: 'bet'; handIndex: number; stakeAmount: number }
  | { type: 'cancel'; handIndex: number }
  | { type: 'advance' };

export interface EngineCase extends Limits {
  id: number;
  credits: number;
  activeBettingStages: BettingStage[];
  record: GameRecord;
  anteOdds: number;
  actions: Action[];
}

// A wrong amount, stage or price is the engine's fault, and is judged. A wrong shape is the adapter's.
const OUTCOME = z.object({
  accepted: z.array(z.boolean()),
  winAmount: z.number(),
  credits: z.number(),
  bets: z
    .array(
      z.object({
        stage: z.unknown().optional(),
        handIndex: z.number(),
        stakeAmount: z.number(),
        oddsAtBet: z.unknown().optional(),
      }),
    )
    .nullish(),
});

export type Outcome = z.infer<typeof OUTCOME>;
export type Play = (testCase: EngineCase) => unknown;

/** The adapter threw, ended, or answered with no outcome. The engine may have made it do so. */
export class GaveUp extends InputError {}

export function outcomeOf(answer: unknown, { actions }: EngineCase): Outcome {
  const refuse = (why: string): never => {
    const shown = shortened(JSON.stringify(answer) ?? 'nothing', 200);
    throw new GaveUp(`the adapter's answer is not an outcome (${why}): ${shown}`);
  };
  const { data, error } = OUTCOME.safeParse(answer);
  if (!data) {
    const [{ path, message }] = error.issues;
    return refuse(message.replace('Invalid input', path.join('.') || 'the whole of it'));
  }
  const bets = actions.filter(({ type }) => type === 'bet').length;
  if (data.accepted.length === bets) return data;
  return refuse(`accepted needs one entry for each bet, and the case has ${counted(bets, 'bet')}`);
}
