import { InputError } from '../../core/errors.js';
import { fold, listOf, quote } from '../../core/text.js';
import { dealSize, findWinners } from '../../poker/cards/evaluator.js';
import {
  boardsLeft,
  countBoards,
  countBoardsOfDeal,
  type Showing,
} from '../../poker/equity/kernel.js';
import { ANTE_BOARDS, ANTE_TABLE } from './ante-table.js';

export const BETTING_STAGES = ['ANTE-BET', 'PRE-FLOP', 'POST-FLOP', 'TURN'] as const;
export const STAGES = [...BETTING_STAGES, 'RIVER'] as const;

export type BettingStage = (typeof BETTING_STAGES)[number];
export type Stage = (typeof STAGES)[number];

/** Board cards face up at each stage. At ANTE-BET the hands are hidden too. */
export const SHOWING: Readonly<Record<Stage, number>> = {
  'ANTE-BET': 0,
  'PRE-FLOP': 0,
  'POST-FLOP': 3,
  TURN: 4,
  RIVER: 5,
};

/** These are read, but never shown: a stage has one name in every report. */
const NICKNAMES: Readonly<Record<Stage, string>> = {
  'ANTE-BET': 'ante',
  'PRE-FLOP': 'hole',
  'POST-FLOP': 'flop',
  TURN: 'turn',
  RIVER: 'river',
};

/** The game's own id: -1 for ANTE-BET, up to 3 for RIVER. */
export function stageId(stage: Stage): number {
  return STAGES.indexOf(stage) - 1;
}

/** The stage at which the hands and this many board cards are face up. */
export function stageShowing(boardCards: number): Stage {
  return STAGES.findLast((stage) => SHOWING[stage] <= boardCards) as Stage;
}

/** Reads a stage's name, nickname or id. */
export function findStage(text: string): Stage | undefined {
  if (/^\s*-?\d\s*$/.test(text)) return STAGES[Number(text) + 1];
  return STAGES.find((stage) => [fold(stage), NICKNAMES[stage]].includes(fold(text)));
}

export function parseBettingStage(text: string): BettingStage {
  const stage = findStage(text);
  const fix = `Use ${listOf(BETTING_STAGES)}.`;
  if (!stage) throw new InputError(`${quote(text)} is not a stage. ${fix}`);
  if (stage === 'RIVER') throw new InputError(`there is no betting at the RIVER. ${fix}`);
  return stage;
}

/** Reads a set of stages, and puts it in the order of play. */
export function parseStageSet(names: readonly string[]): BettingStage[] {
  const chosen = names.map(parseBettingStage);
  if (chosen.length === 0) throw new InputError('at least one stage must take bets.');
  return BETTING_STAGES.filter((stage) => chosen.includes(stage));
}

/** The ante chance is sampled, so it may be out by this many of its standard errors. */
export const ANTE_ERRORS = 5;

/** A hand's chance at a stage is its count over this. */
export function boardsAt(stage: Stage, hands: number): number {
  return stage === 'ANTE-BET' ? ANTE_BOARDS : boardsLeft(hands, SHOWING[stage]);
}

/** For each deal and hand, the boards on which it wins or ties, as seen from a stage. */
export function countsAt(stage: BettingStage, deals: Uint8Array, hands: number): Int32Array {
  if (stage !== 'ANTE-BET') return countBoards(deals, hands, SHOWING[stage] as Showing);
  return new Int32Array((deals.length / dealSize(hands)) * hands).fill(ANTE_TABLE[hands].count);
}

/** As `countsAt`, for one deal. */
export function countsOfDealAt(stage: BettingStage, deal: Uint8Array, hands: number): number[] {
  if (stage !== 'ANTE-BET') return countBoardsOfDeal(deal, hands, SHOWING[stage] as Showing);
  return new Array<number>(hands).fill(ANTE_TABLE[hands].count);
}

/** For each deal and hand, the boards that it wins or ties. The river has one board. */
export function winOrTieCounts(stage: Stage, deals: Uint8Array, hands: number): Int32Array {
  return stage === 'RIVER' ? riverCounts(deals, hands, false) : countsAt(stage, deals, hands);
}

/** For each deal and hand, the boards that it wins alone. */
export function outrightCounts(
  stage: Exclude<Stage, 'ANTE-BET'>,
  deals: Uint8Array,
  hands: number,
): Int32Array {
  if (stage === 'RIVER') return riverCounts(deals, hands, true);
  return countBoards(deals, hands, SHOWING[stage] as Showing, 'outright');
}

function riverCounts(deals: Uint8Array, hands: number, alone: boolean): Int32Array {
  const winners = findWinners(deals, hands);
  return new Int32Array(winners.length * hands).map((_, index) => {
    const [mask, bit] = [winners[Math.floor(index / hands)], 1 << (index % hands)];
    return Number(alone ? mask === bit : (mask & bit) !== 0);
  });
}

export const DEFAULT_STAGES: readonly BettingStage[] = ['POST-FLOP'];
