// One case on the engine, with the variants of it that a diagnosis asks for.
import type { GameSettings } from '../../hedgeem/rules/cell.js';
import { PRICE_DECIMALS, showsAs } from '../pricers.js';
import type { EngineCase, Outcome } from './protocol.js';
import type { Rule } from './rules.js';
import {
  caseOf,
  type Expectation,
  expectationOf,
  isBet,
  type Move,
  type PricedDeal,
  type Script,
} from './script.js';

export type Engine = (testCase: EngineCase) => Promise<Outcome>;

export interface Fault {
  rule: Rule;
  /** What the engine did, as a sentence. */
  why: string;
  script: Script;
  /** Null if the adapter gave none. */
  outcome: Outcome | null;
  /** Rules whose faults can look just like this one. If one of them fails, it takes the blame. */
  otherCauses?: Rule[];
}

export class Trial {
  readonly faults: Fault[] = [];
  /** Rules that another fault kept this case from showing. */
  readonly hidden = new Set<Rule>();
  readonly expected: Expectation;
  private readonly played = new Map<string, Outcome>();

  constructor(
    private readonly engine: Engine,
    readonly game: GameSettings,
    readonly id: number,
    readonly script: Script,
  ) {
    this.expected = this.expectation(script.moves);
  }

  /** The engine's outcome for other moves, and perhaps on other terms. */
  async play(moves: readonly Move[], terms?: Partial<Script>): Promise<Outcome> {
    const ask = () => this.engine(caseOf(this.id, this.game, { ...this.script, ...terms, moves }));
    if (terms) return ask();
    const key = JSON.stringify(moves);
    if (!this.played.has(key)) this.played.set(key, await ask());
    return this.played.get(key) as Outcome;
  }

  /** What the rules make of these moves. */
  expectation(moves: readonly Move[]): Expectation {
    return expectationOf(this.game, { ...this.script, moves });
  }

  async accepts(moves: readonly Move[], terms?: Partial<Script>): Promise<boolean> {
    return (await this.play(moves, terms)).accepted.every(Boolean);
  }

  /** What the credits say that the round cost. */
  staked({ credits, winAmount }: Outcome): number {
    return this.script.credits + winAmount - credits;
  }

  /** @returns False, which ends a check. */
  async blame(
    rule: Rule,
    moves: readonly Move[],
    why: string,
    otherCauses?: Rule[],
  ): Promise<false> {
    const script = { ...this.script, moves };
    this.faults.push({ rule, why, script, otherCauses, outcome: await this.play(moves) });
    return false;
  }

  hasBlamed(rule: Rule): boolean {
    return this.faults.some((fault) => fault.rule === rule);
  }

  /** The deal with new prices for the hands that `moves` back, and for every other open hand. */
  repriced(moves: readonly Move[], priceOfRow: (row: number) => number): { deal: PricedDeal } {
    const { record } = this.script.deal;
    const rows = record.handStageInfoList;
    const handStageInfoList = rows.map((row, index) => {
      const isBacked = moves.some((move) => isBet(move) && move.handIndex === row.handIndex);
      if (!isBacked && row.oddsRounded === 0) return row;
      // River rows keep their fair price, since an engine may use it to tell who won.
      const oddsActual = index < rows.length - record.numberOfHands ? priceOfRow(index) : undefined;
      return { ...row, oddsRounded: priceOfRow(index), oddsActual: oddsActual ?? row.oddsActual };
    });
    return {
      deal: { record: { ...record, handStageInfoList }, anteOdds: priceOfRow(rows.length) },
    };
  }
}

/** An engine that does not round its payouts adds up fractions, with their noise. */
export const isSameAmount = (a: number, b: number): boolean => Math.abs(a - b) < 1e-6;

type Listed = NonNullable<Outcome['bets']>[number];

/** Each field of a listed bet, with the rule that answers for it. */
const FIELDS: [Rule, string, (a: Listed, b: Listed) => boolean][] = [
  ['bets-accumulate', 'stake', () => true],
  ['stage-recorded', 'stage', (a, b) => JSON.stringify(a.stage) === JSON.stringify(b.stage)],
  [
    'locked-odds',
    'price',
    ({ oddsAtBet: a }, { oddsAtBet: b }) =>
      typeof a === 'number' && typeof b === 'number' ? showsAs(a, b, PRICE_DECIMALS) : a === b,
  ],
];

/** The fields in which two lists of bets differ. Order is free, and like bets may be listed as one. */
export function listDifferences(a: Outcome['bets'], b: Outcome['bets']): [Rule, string][] {
  if (!a || !b) return [];
  const kindOf = ({ stage, handIndex, oddsAtBet }: Listed) =>
    JSON.stringify([stage, handIndex, oddsAtBet]);
  const oneOfEachKind = [...new Map([...a, ...b].map((bet) => [kindOf(bet), bet])).values()];
  return FIELDS.filter(([, , isAlike]) =>
    oneOfEachKind.some((bet) => {
      const total = (list: Listed[]): number =>
        list
          .filter((other) => other.handIndex === bet.handIndex && isAlike(bet, other))
          .reduce((sum, { stakeAmount }) => sum + stakeAmount, 0);
      return total(a) !== total(b);
    }),
  ).map(([rule, field]) => [rule, field]);
}

/** Whether the same bets stood and were paid, whatever became of the credits. */
export function settlesAlike(a: Outcome, b: Outcome): boolean {
  return isSameAmount(a.winAmount, b.winAmount) && listDifferences(a.bets, b.bets).length === 0;
}
