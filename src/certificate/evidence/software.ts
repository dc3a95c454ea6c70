// The parts of a real game that can be tested, and what a result of each test covers.
import { z } from 'zod';
import { lossText } from '../../audit/bet-log/wording.js';
import { testedText } from '../../audit/conform/view.js';
import type { EvidenceCommand, HashedFile } from '../../audit/provenance.js';
import {
  counted,
  exactPercent,
  grouped,
  percent,
  percentOrDash,
  targetBand,
} from '../../core/format.js';
import { listOf } from '../../core/text.js';
import { formatMoney } from '../../files/currency.js';
import type { Cell } from '../../hedgeem/rules/cell.js';
import { BETTING_STAGES } from '../../hedgeem/rules/stages.js';
import { dealSize } from '../../poker/cards/evaluator.js';
import { judgeInterval } from '../../stats/verdict.js';
import { HASH, shaped } from '../json.js';

/** Each is named as the flag of `certify` that tests it. */
export const SOFTWARE = ['engine', 'decks', 'odds-table', 'pool', 'bet-log'] as const;

export type Software = (typeof SOFTWARE)[number];

export function softwareOf(command: EvidenceCommand, { pool }: { pool?: unknown }): Software {
  if (command === 'table check') return pool ? 'pool' : 'odds-table';
  return ({ conform: 'engine', shuffle: 'decks', audit: 'bet-log' } as const)[command];
}

/** Sentences, each of which is left out if it does not apply. */
export type Sentences = (string | false)[];

/** What a pool pays for `stake` on every open hand of every deal. */
export interface PoolFigures {
  deals: number;
  stake: number;
  rtp: number | null;
}

export interface Coverage {
  /** What was tested, and what was left out. */
  scope: Sentences;
  /** Why it cannot vouch for this game, whatever its verdict and the settings that it records. */
  gaps?(game: Cell): Sentences;
  /** The hash of the pool that it took the game to deal from. */
  poolHash?: string;
  pool?: PoolFigures;
}

const count = z.int().min(0);
const share = z.number().min(0).nullable();

const ENGINE = z.object({
  cases: count,
  checks: z.array(z.object({ status: z.string() })),
  tested: z.object({ price: z.number(), win: count, bets: count }),
});

function ofEngine(
  { cases, checks, tested }: z.infer<typeof ENGINE>,
  files: readonly HashedFile[],
): Coverage {
  const passed = checks.filter(({ status }) => status === 'passed').length;
  const needed = checks.filter(({ status }) => status !== 'skipped').length;
  const hashed = listOf(
    files.map(({ name }) => name),
    'and',
  );
  return {
    scope: [
      `${passed} of the game’s ${needed} rules passed, in ${counted(cases, 'case')}. Tested to ${testedText(tested)}.`,
      hashed
        ? `Only ${hashed} ${files.length > 1 ? 'were' : 'was'} hashed, and not the code that an adapter loads or calls.`
        : 'No file was hashed, so nothing shows which engine answered.',
    ],
  };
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

const TABLE = z.object({
  priceTolerance: z.number().min(0).max(1),
  games: count,
  prices: count,
  provenance: z.object({ settings: z.object({ stages: z.array(z.string()).default([]) }) }),
});

function ofTable({ priceTolerance, games, prices, provenance }: z.infer<typeof TABLE>): Coverage {
  const { stages } = provenance.settings;
  return {
    scope: [
      `${counted(prices, 'price')} in ${counted(games, 'deal')}, at ${listOf(stages, 'and') || 'no stage'}.`,
      priceTolerance > 0 && `Each may be out by ${exactPercent(priceTolerance)}.`,
    ],
    // Prices that are out by a share can move the RTP by nearly as much.
    gaps: ({ tolerance }) => [
      priceTolerance > tolerance &&
        `That leeway is more than the target’s tolerance of ${exactPercent(tolerance)}.`,
    ],
  };
}

const POOL = TABLE.extend({
  asPool: z.object({
    deals: count,
    gamesLeftOut: count,
    stake: count,
    stages: z.array(z.enum(BETTING_STAGES)),
    rtp: share,
    dueRtp: share,
    seats: z.array(z.object({ rtp: z.number() })),
  }),
});

function ofPool(result: z.infer<typeof POOL>, [file]: readonly HashedFile[]): Coverage {
  const { deals, gamesLeftOut, stake, stages, dueRtp, seats } = result.asPool;
  // The return of only some of its deals is not the pool's.
  const rtp = gamesLeftOut > 0 ? null : result.asPool.rtp;
  const { scope, gaps } = ofTable(result);
  const bestSeat = seats.reduce((best, seat) => Math.max(best, seat.rtp), 0);
  return {
    scope: [
      ...scope,
      rtp !== null &&
        `As dealt, ${grouped(stake)}p on every open hand returns ${percent(rtp, 2)}, where ` +
          `${percentOrDash(dueRtp, 2)} was due. The best seat at any stage returns ${percent(bestSeat, 2)}.`,
    ],
    // A result from elsewhere may have been judged by looser limits than this game's.
    gaps: (game) => [
      ...(gaps?.(game) ?? []),
      rtp !== null &&
        judgeInterval({ low: rtp, high: rtp }, game) !== 'PASS' &&
        `That return is outside this game’s target of ${targetBand(game)}.`,
      bestSeat > (game.highestReturn ?? Infinity) &&
        'That seat is over this game’s highest return.',
      `${stages}` !== `${game.activeBettingStages}` && 'It was not played at this game’s stages.',
    ],
    poolHash: file?.sha256,
    pool: { deals, stake, rtp },
  };
}

const MOST_CURRENCIES_SHOWN = 5;

const time = z.iso.datetime().nullable();

const BET_LOG = z.object({
  bets: count,
  rounds: count,
  repriced: z.boolean(),
  firstTime: time,
  lastTime: time,
  currencies: z.array(
    z.object({
      currency: z.string().max(20).nullable(),
      totalStaked: z.union([z.int(), z.string().regex(/^-?\d{1,40}$/)]).nullable(),
      observedRtp: z.number().nullable(),
    }),
  ),
  expectedRtp: z.number().nullable(),
  detectableLoss: share,
  pool: z.object({ sha256: HASH, deals: count }).nullish(),
  rows: z.object({
    read: count,
    leftOut: z.array(z.object({ reason: z.string(), rows: count })),
    hidden: z.array(z.string()).optional(),
  }),
  groups: z.array(
    z.object({
      by: z.string(),
      name: z.string(),
      currency: z.string().nullish(),
      expectedRtp: z.number().nullable(),
    }),
  ),
  emptyPayouts: count,
});

function ofBetLog(log: z.infer<typeof BET_LOG>): Coverage {
  const { bets, rounds, repriced, firstTime, lastTime, detectableLoss, pool, rows, groups } = log;
  const stages = new Set(groups.filter(({ by }) => by === 'stage').map(({ name }) => name));
  const days = new Set([firstTime, lastTime].map((time) => time?.slice(0, 10)));
  const dates = firstTime ? `${[...days].join(' to ')} UTC` : 'undated';
  const returns = log.currencies
    .slice(0, MOST_CURRENCIES_SHOWN)
    .map(({ currency, totalStaked, observedRtp }) => {
      const own = groups.find((group) => group.by === 'currency' && group.name === currency);
      const due = log.expectedRtp ?? own?.expectedRtp ?? null;
      const turnover = formatMoney(BigInt(totalStaked ?? 0), currency ?? undefined);
      return `Turnover ${turnover}: actual RTP ${percentOrDash(observedRtp, 2)}${due === null ? '' : `, due ${percent(due, 2)}${pool ? ' on fair deals' : ''}`}.`;
    });
  const leftOut = rows.leftOut.map(({ rows, reason }) => `${grouped(rows)} ${reason}`);
  const power =
    detectableLoss === null
      ? 'No loss of wins was sure to be caught.'
      : `A loss of ${lossText(detectableLoss)} of its wins would be caught 19 times in 20.`;
  return {
    scope: [
      `${counted(bets, 'bet')} in ${counted(rounds, 'round')}${stages.size > 0 ? ` at ${listOf([...stages], 'and')}` : ''}, ${dates}.`,
      ...returns,
      log.currencies.length > returns.length && 'The enclosed result has the other currencies.',
      pool ? `It was held to a pool of ${counted(pool.deals, 'deal')}.` : power,
      leftOut.length > 0 && `Left out, of ${counted(rows.read, 'row')}: ${listOf(leftOut, 'and')}.`,
      !!rows.hidden && `Read, though hidden: ${listOf(rows.hidden, 'and')}.`,
      log.emptyPayouts > 0 && `It took ${counted(log.emptyPayouts, 'blank payout')} for losses.`,
    ],
    gaps: () => [!repriced && 'The log has no cards, so no price or payout was checked.'],
    poolHash: pool?.sha256,
  };
}

/** @param files Those that the test read. */
export function coverageOf(
  software: Software,
  result: unknown,
  files: readonly HashedFile[],
): Coverage {
  switch (software) {
    case 'engine':
      return ofEngine(shaped(ENGINE, result), files);
    case 'decks':
      return ofDecks(shaped(DECKS, result));
    case 'odds-table':
      return ofTable(shaped(TABLE, result));
    case 'pool':
      return ofPool(shaped(POOL, result), files);
    case 'bet-log':
      return ofBetLog(shaped(BET_LOG, result));
  }
}
