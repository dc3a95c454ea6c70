// The parts of a real game that can be tested, and what a result of each test covers.
import { z } from 'zod';
import type { EvidenceCommand } from '../../audit/provenance.js';
import { counted, exactPercent } from '../../core/format.js';
import { listOf } from '../../core/text.js';
import type { Cell } from '../../hedgeem/rules/cell.js';
import { dealSize } from '../../poker/cards/evaluator.js';
import { shaped } from '../json.js';

/** Each is named as the flag of `certify` that tests it. */
export const SOFTWARE = ['engine', 'decks', 'odds-table', 'pool', 'bet-log'] as const;

export type Software = (typeof SOFTWARE)[number];

export function softwareOf(command: EvidenceCommand, { pool }: { pool?: unknown }): Software {
  if (command === 'table check') return pool ? 'pool' : 'odds-table';
  return ({ conform: 'engine', shuffle: 'decks', audit: 'bet-log' } as const)[command];
}

/** Sentences, each of which is left out if it does not apply. */
export type Sentences = (string | false)[];

export interface Coverage {
  /** What was tested, and what was left out. */
  scope: Sentences;
  /** Why it cannot vouch for this cell, whatever its verdict and the settings that it records. */
  gaps?(cell: Cell): Sentences;
}

const count = z.int().min(0);

const ENGINE = z.object({ cases: count, checks: z.array(z.object({ status: z.string() })) });

function ofEngine({ cases, checks }: z.infer<typeof ENGINE>): Coverage {
  const passed = checks.filter(({ status }) => status === 'passed').length;
  return { scope: [`${passed} of ${checks.length} rules passed, in ${counted(cases, 'case')}.`] };
}

const DECKS = z.object({
  deals: count,
  cardsPerDeal: count,
  detectablePool: count,
  tests: z.array(z.unknown()),
});

function ofDecks({ deals, cardsPerDeal, detectablePool, tests }: z.infer<typeof DECKS>): Coverage {
  return {
    scope: [
      `${counted(tests.length, 'test')}, on ${counted(deals, 'deal')} of ${cardsPerDeal} cards.`,
      `They may miss a pool of over ${counted(detectablePool, 'deal')}.`,
    ],
    gaps: ({ hands }) => [
      cardsPerDeal < dealSize(hands) && `A round of ${hands} hands deals ${dealSize(hands)} cards.`,
    ],
  };
}

const TABLE = z.object({ priceTolerance: z.number().min(0).max(1), games: count, prices: count });

function ofTable({ priceTolerance, games, prices }: z.infer<typeof TABLE>): Coverage {
  return {
    scope: [
      `${counted(prices, 'price')} in ${counted(games, 'deal')}.`,
      priceTolerance > 0 && `Each may be out by ${exactPercent(priceTolerance)}.`,
    ],
    // Prices that are out by a share can move the RTP by nearly as much.
    gaps: ({ tolerance }) => [
      priceTolerance > tolerance &&
        `That leeway is more than the target’s tolerance of ${exactPercent(tolerance)}.`,
    ],
  };
}

const BET_LOG = z.object({
  bets: count,
  repriced: z.boolean(),
  rows: z.object({ leftOut: z.array(z.object({ reason: z.string(), rows: count })) }),
  groups: z.array(z.object({ by: z.string(), name: z.string() })),
  emptyPayouts: count,
});

function ofBetLog({
  bets,
  repriced,
  rows,
  groups,
  emptyPayouts,
}: z.infer<typeof BET_LOG>): Coverage {
  const stages = groups.filter(({ by }) => by === 'stage').map(({ name }) => name);
  return {
    scope: [
      `${counted(bets, 'bet')}${stages.length > 0 ? `, at ${listOf(stages, 'and')}` : ''}.`,
      ...rows.leftOut.map(({ rows, reason }) => `Left out: ${counted(rows, 'row')} (${reason}).`),
      emptyPayouts > 0 && `It took ${counted(emptyPayouts, 'blank payout')} for losses.`,
    ],
    gaps: () => [!repriced && 'The log has no cards, so no price or payout was checked.'],
  };
}

export function coverageOf(software: Software, result: unknown): Coverage {
  switch (software) {
    case 'engine':
      return ofEngine(shaped(ENGINE, result));
    case 'decks':
      return ofDecks(shaped(DECKS, result));
    case 'odds-table':
    case 'pool':
      return ofTable(shaped(TABLE, result));
    case 'bet-log':
      return ofBetLog(shaped(BET_LOG, result));
  }
}
