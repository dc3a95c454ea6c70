import { counted, exactPercent, grouped, percent } from '../../core/format.js';
import { printable } from '../../core/text.js';
import { pricingFlags, pricingText } from '../../hedgeem/settings/labels.js';
import {
  type Blocks,
  type Column,
  code,
  column,
  figure,
  group,
  list,
  paragraph,
  table,
  toned,
} from '../../render/blocks.js';
import type { Check } from '../../stats/checks.js';
import { label, moreText, readingNotes } from '../findings-view.js';
import { summaryBlocks } from '../summary.js';
import type { DealtReturn } from './as-dealt.js';
import type { TableCheck } from './check.js';
import { checkOfField } from './checks.js';
import type { Mismatch, MismatchField, Shown } from './mismatch.js';
import type { PoolReturn } from './pool.js';
import type { GroupOfWins } from './pool-wins.js';
import type { PlayerAdvantage } from './table-findings.js';

type Place = Pick<Mismatch, 'line' | 'game' | 'stage' | 'handIndex'>;

export const PLACE_COLUMNS: readonly Column<Place>[] = [
  figure('Line', ({ line }) => String(line)),
  column('Game', ({ game }) => label(game)),
  column('Stage', ({ stage }) => stage),
  figure('Hand', ({ handIndex }) => String(handIndex)),
];

export function shownText(field: MismatchField, value: Shown): string {
  return String(value ?? (field.startsWith('odds') ? 'closed' : 'blank'));
}

function placeText({ line, game, stage, handIndex }: Place): string {
  const hand = handIndex === null ? '' : `, hand ${handIndex}`;
  return `Line ${line}, game ${printable(game)}, ${stage}${hand}`;
}

function mismatchText(mismatch: Mismatch): string {
  const { field, found, expected } = mismatch;
  const place = placeText(mismatch);
  if (field === 'row' && (found === 'missing' || found === 'repeated')) {
    return `${place}: ${mismatch.handIndex === null ? 'the rows are' : 'the row is'} ${found}.`;
  }
  const figures = `found ${shownText(field, found)}, expected ${shownText(field, expected)}`;
  return `${place}: ${checkOfField(field) === 'rows' ? '' : `${field} `}${figures.replace(/\.$/, '')}.`;
}

function advantageText(bet: PlayerAdvantage): string {
  return `${placeText(bet)}: ${bet.odds} on ${chanceText(bet)} boards returns ${percent(bet.rtp, 2)}.`;
}

function chanceText({ count, boards }: PlayerAdvantage): string {
  return `${grouped(count)} of ${grouped(boards)}`;
}

function mismatchesView({ mismatches, mismatchCount }: TableCheck, listed: number): Blocks {
  const isOfRow = ({ field }: Mismatch): boolean => checkOfField(field) === 'rows';
  const minor = (each: Mismatch): number => Number(checkOfField(each.field) === 'figures');
  // When not all can be listed, those that change what a player is paid come first.
  const shown = mismatches
    .toSorted((a, b) => minor(a) - minor(b))
    .slice(0, listed)
    .sort((a, b) => a.line - b.line);
  const figures = table<Mismatch>(
    [
      ...PLACE_COLUMNS,
      column('Field', ({ field }) => field),
      figure('Found', ({ field, found }) => shownText(field, found)),
      figure('Expected', ({ field, expected }) => shownText(field, expected)),
    ],
    shown.filter((mismatch) => !isOfRow(mismatch)),
  );
  return [
    list(shown.filter(isOfRow).map(mismatchText)),
    group(figures, list([moreText(mismatchCount, shown.length)])),
  ];
}

function advantagesView(check: TableCheck, listed: number): Blocks {
  const shown = check.playerAdvantage.slice(0, listed);
  return group(
    check.playerAdvantageCount > 0 &&
      paragraph(`Open bets that return over ${exactPercent(check.highestReturn ?? 1)}:`),
    table<PlayerAdvantage>(
      [
        ...PLACE_COLUMNS,
        figure('Price', ({ odds }) => String(odds)),
        figure('Boards', chanceText),
        figure('Return', ({ rtp }) => percent(rtp, 2)),
      ],
      shown,
    ),
    list([moreText(check.playerAdvantageCount, shown.length)]),
  );
}

/** A stage to a row and a seat to a column. */
function seatsTable(returns: readonly DealtReturn[], highestReturn: number | null): Blocks {
  const seats = [...new Set(returns.map(({ handIndex }) => handIndex))];
  const seatColumn = (seat: number | null): Column<string> =>
    figure(seat === null ? 'Every hand' : `Hand ${seat}`, (stage) => {
      const found = returns.find((each) => each.stage === stage && each.handIndex === seat);
      if (!found) return '-';
      const text = percent(found.rtp, 1);
      return found.rtp > (highestReturn ?? Infinity) ? toned('FAIL', text) : text;
    });
  return table<string>(
    [
      column('As dealt', (stage) => stage),
      ...seats.sort((a, b) => (a ?? -1) - (b ?? -1)).map(seatColumn),
    ],
    [...new Set(returns.map(({ stage }) => stage))],
  );
}

function asDealtView({ asDealt, betsWithoutBoard }: TableCheck): Blocks {
  return (
    asDealt.length > 0 &&
    group(
      seatsTable(asDealt, null),
      list([
        betsWithoutBoard > 0 &&
          `This leaves out ${counted(betsWithoutBoard, 'open bet')} with no whole board.`,
        "These are on the file's own boards. If the game deals from them, add --pool.",
      ]),
    )
  );
}

function poolView({ seats, wins }: PoolReturn, highestReturn: number | null): Blocks {
  const whole = (count: number): string => grouped(Math.round(count));
  return [
    seatsTable(seats, highestReturn),
    table<GroupOfWins>(
      [
        column('Open hands', ({ by, name }) => (by === 'chance' ? `chance ${name}` : name)),
        figure('Wins', ({ observed, agrees }) =>
          agrees ? whole(observed) : toned('FAIL', whole(observed)),
        ),
        figure('Due', ({ expected }) => whole(expected)),
        figure('Allowed', ({ allowed }) => `±${whole(allowed)}`),
        column('Result', ({ agrees, detectableLoss }) =>
          agrees ? (detectableLoss ? 'agrees' : 'too few') : 'FAIL',
        ),
      ],
      wins,
    ),
    paragraph('A player who recognises the deals of any pool can beat it.'),
  ];
}

/** @param listed The most findings of each kind to show. */
export function tableCheckView(check: TableCheck, listed: number): Blocks {
  const { file, games, prices, pricing, stages, fields, fit } = check;
  return [
    list([
      `${file}: ${counted(games, 'game')}, ${counted(prices, 'price')}, ${pricingText(pricing)}`,
      `Compared: ${fields.join(', ')}`,
      check.priceTolerance > 0 &&
        `Tolerance: prices and chances may be out by ${exactPercent(check.priceTolerance)} of their value.`,
      ...readingNotes(check),
    ]),
    mismatchesView(check, listed),
    advantagesView(check, listed),
    table(
      [
        column('Stage', ({ stage }) => stage),
        figure('Open bets', ({ openBets }) => grouped(openBets)),
        figure('True RTP', ({ rtp }) => percent(rtp)),
        figure('Worst bet', ({ minRtp }) => percent(minRtp, 2)),
        figure('Best bet', ({ maxRtp }) => percent(maxRtp, 2)),
      ],
      stages,
    ),
    check.asPool ? poolView(check.asPool, check.highestReturn) : asDealtView(check),
    fit &&
      group(
        paragraph(`The prices fit ${pricingText(fit)}. If that is intended, check with:`),
        code(pricingFlags(fit)),
      ),
    summaryBlocks(check.checks),
  ];
}

/** For JUnit, which has no tables: each check, followed by its first findings. */
export function checksWithFindings(check: TableCheck, listed: number): Check[] {
  const findingsOf = (name: string): string[] =>
    name === 'highest-return'
      ? check.playerAdvantage.slice(0, listed).map(advantageText)
      : check.mismatches
          .filter(({ field }) => checkOfField(field) === name)
          .slice(0, listed)
          .map(mismatchText);
  return check.checks.map((each) => ({
    ...each,
    details: each.details.concat(each.status === 'failed' ? findingsOf(each.name) : []),
  }));
}
