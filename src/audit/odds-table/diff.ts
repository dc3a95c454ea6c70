import { counted, grouped } from '../../core/format.js';
import type { Reading } from '../../files/rows.js';
import {
  boardsAt,
  SHOWING,
  STAGES,
  type Stage,
  winOrTieCounts,
} from '../../hedgeem/rules/stages.js';
import { BOARD_SIZE } from '../../poker/cards/notation.js';
import { claim, failed, type Judged, judge, passed, unchecked } from '../../stats/checks.js';
import { boardNames, type Deal, handNames } from '../deal.js';
import { Findings } from '../findings.js';
import type { TableCheckOptions } from './check.js';
import { type ComparedRow, type FieldChange, RowComparer } from './compare-rows.js';
import { pairs } from './diff-pairs.js';
import { boardKey } from './endings.js';
import { isBlankRiver } from './figures.js';
import { cardsOf, cardsProblem, type TableSpot } from './game.js';
import type { MismatchField } from './mismatch.js';
import { type OddsTable, withOddsTables } from './odds-table.js';
import { StageReturns } from './stage-returns.js';
import { priceOn } from './table-rows.js';

export const DIFF_CLAIM = claim({
  says: 'the tables are the same',
  needs: {
    rows: 'each row of either table has a row with its cards and stage in the other',
    figures: 'those rows agree in each field that both tables give',
  },
});

export interface RowPlace {
  line: number;
  game: string;
  stage: Stage;
  handIndex: number;
  cards: string;
}

/** Placed in the new table. The RTP is that of the row's bet, and null when it is closed. */
export interface RowChange extends RowPlace, FieldChange {
  oldLine: number;
  oldRtp: number | null;
  newRtp: number | null;
}

export interface TableDiff extends Judged {
  formatVersion: 1;
  oldFile: string;
  newFile: string;
  identical: boolean;
  /** Those that both tables give. */
  fields: MismatchField[];
  rows: { same: number; changed: number; removed: number; added: number };
  /** The true RTP of each whole table's open bets. */
  stages: { stage: Stage; oldRtp: number | null; newRtp: number | null }[];
  changeCount: number;
  changes: RowChange[];
  removed: RowPlace[];
  added: RowPlace[];
  oldReading: Reading;
  newReading: Reading;
}

interface DiffRow extends ComparedRow, RowPlace {
  /** The stage and the cards that it shows, in an order that makes no difference to the bet. */
  key: string;
  /** How many games came before its own. */
  order: number;
  rtp: number | null;
}

/** Matches two tables' rows by their cards and stage, whatever their ids, order and format. */
export function diffTables(
  oldPath: string,
  newPath: string,
  options: TableCheckOptions = {},
): Promise<TableDiff> {
  return withOddsTables([oldPath, newPath], options, ([before, after]) =>
    compare(before, after, options.mostFindings),
  );
}

function* diffRows(
  table: OddsTable,
  comparer: RowComparer,
  returns: StageReturns,
): Generator<DiffRow> {
  let order = -1;
  for (const { name: game, spots, earlyWinners } of table.games()) {
    order++;
    for (const spot of spots) {
      const { stage, deal } = spot;
      const cards = cardsOf(spot);
      const counts = cardsProblem(spot) ? [] : winOrTieCounts(stage, deal.cards, deal.hands);
      const keyOf = rowKeys(spot);
      const blankRiver = isBlankRiver(spot);
      let last: { deal: Deal; board?: string } | undefined;
      for (const row of spot.rows) {
        if (row.deal !== last?.deal) {
          const isWhole = row.deal.boardCards === BOARD_SIZE;
          last = { deal: row.deal, board: isWhole ? boardKey(row.deal, BOARD_SIZE) : undefined };
        }
        const { line, handIndex, winner = false } = row;
        const [count, odds] = [counts[handIndex], priceOn(row)];
        const priced = odds > 0 && count !== undefined;
        const rtp = priced ? returns.add(stage, odds, count, boardsAt(stage, deal.hands)) : null;
        const [key, figures] = [keyOf(handIndex), comparer.figuresOf(table, row)];
        yield {
          key,
          order,
          line,
          game,
          stage,
          handIndex,
          cards,
          rtp,
          figures,
          leeway: comparer.leewayOf(row),
          board: last.board,
          winner,
          blankRiver,
          earlyWinners,
        };
      }
    }
  }
}

function placeOf({ line, game, stage, handIndex, cards }: DiffRow): RowPlace {
  return { line, game, stage, handIndex, cards };
}

function rowKeys({ stage, deal }: TableSpot): (handIndex: number) => string {
  const hands = handNames(deal).map((hand) => [hand.slice(0, 2), hand.slice(2)].sort().join(''));
  const board = boardNames(deal, Math.min(SHOWING[stage], deal.boardCards));
  const shared = [
    stage,
    Boolean(deal.problem),
    ...hands.toSorted(),
    ...board.slice(0, 3).sort(),
    ...board.slice(3),
  ].join();
  return (handIndex) => `${shared} ${hands[handIndex] ?? handIndex}`;
}

function judgeRows({ same, changed, removed, added }: TableDiff['rows']): Judged {
  const shared = counted(same + changed, 'row');
  return judge(DIFF_CLAIM, {
    rows:
      removed + added > 0
        ? failed(
            `The tables differ: ${counted(removed, 'row')} removed and ${grouped(added)} added.`,
          )
        : passed(),
    figures:
      changed > 0
        ? failed(`The tables differ in ${grouped(changed)} of the ${shared} that both have.`)
        : same > 0
          ? passed(
              `The tables are the same in all ${shared} that both have, in the fields compared.`,
            )
          : unchecked('The tables have no row in common.'),
  });
}

function compare(before: OddsTable, after: OddsTable, most?: number): TableDiff {
  const comparer = new RowComparer(before, after);
  const [oldReturns, newReturns] = [new StageReturns(), new StageReturns()];
  const changes = new Findings<RowChange>(most);
  const [removed, added] = [new Findings<RowPlace>(most), new Findings<RowPlace>(most)];
  const rows = { same: 0, changed: 0 };
  const belong = (old: DiffRow, now: DiffRow): boolean =>
    (old.order === now.order && old.game === now.game) || comparer.changes(old, now).length === 0;
  const oldRows = diffRows(before, comparer, oldReturns);
  for (const [old, now] of pairs(oldRows, diffRows(after, comparer, newReturns), belong)) {
    if (old && now) {
      const own = comparer.changes(old, now);
      rows[own.length === 0 ? 'same' : 'changed']++;
      const context = { oldLine: old.line, oldRtp: old.rtp, newRtp: now.rtp };
      for (const change of own)
        changes.add(now.line, () => ({ ...placeOf(now), ...change, ...context }));
    } else if (old) removed.add(old.line, () => placeOf(old));
    else if (now) added.add(now.line, () => placeOf(now));
  }
  const reading = (table: OddsTable, unpaired: number): Reading =>
    table.reading(rows.same + rows.changed + unpaired, comparer.comparedIn(table));
  const rtpAt = (stage: Stage, returns: StageReturns): number | null =>
    returns.results().find((each) => each.stage === stage)?.rtp ?? null;
  const counts = { ...rows, removed: removed.count, added: added.count };
  const judged = judgeRows(counts);
  return {
    formatVersion: 1,
    ...judged,
    oldFile: before.path,
    newFile: after.path,
    identical: judged.verdict === 'PASS',
    fields: comparer.fields,
    rows: counts,
    stages: STAGES.map((stage) => ({
      stage,
      oldRtp: rtpAt(stage, oldReturns),
      newRtp: rtpAt(stage, newReturns),
    })).filter(({ oldRtp, newRtp }) => (oldRtp ?? newRtp) !== null),
    changeCount: changes.count,
    changes: changes.kept,
    removed: removed.kept,
    added: added.kept,
    oldReading: reading(before, removed.count),
    newReading: reading(after, added.count),
  };
}
