// Follows each game's board from stage to stage.
import { STAGES } from '../../hedgeem/rules/stages.js';
import { BOARD_SIZE } from '../../poker/cards/notation.js';
import { boardNames, type Deal } from '../deal.js';
import { byHoleCards, type TableSpot } from './game.js';
import type { Report } from './mismatch.js';

/** The order of a flop's cards makes no difference. */
export function boardKey(deal: Deal, length: number): string {
  const names = boardNames(deal, length);
  return [...names.slice(0, 3).sort(), ...names.slice(3)].join('');
}

/**
 * Reports each row whose board does not lead to one at its game's last stage.
 * @returns For the deal of each row, the whole boards that it ends in. It has several if games with
 * one id begin alike, and none if the table stops short of the river card.
 */
export function endingsOf(spots: readonly TableSpot[], report: Report): Map<Deal, Deal[]> {
  const endings = new Map<Deal, Deal[]>();
  const only = spots[0]?.deal;
  // Most games give the same whole board on every row.
  if (
    only?.boardCards === BOARD_SIZE &&
    spots.every(({ rows }) => rows.every(({ deal }) => deal === only))
  ) {
    return endings.set(only, [only]);
  }
  for (const own of byHoleCards(spots)) {
    const rows = own.flatMap((spot) => spot.rows);
    const last = STAGES.findLast((stage) => own.some((spot) => spot.stage === stage));
    const finals = [...new Set(rows.filter(({ stage }) => stage === last).map(({ deal }) => deal))];
    const known = finals.reduce((least, deal) => Math.min(least, deal.boardCards), BOARD_SIZE);
    const byStart = new Map<string, Deal[]>();
    for (const deal of finals) {
      for (let length = 0; length <= known; length++) {
        const key = boardKey(deal, length);
        if (!byStart.has(key)) byStart.set(key, []);
        byStart.get(key)?.push(deal);
      }
    }
    for (const row of rows.filter(() => finals.length > 0)) {
      const { deal } = row;
      if (endings.has(deal)) continue;
      const reached = byStart.get(boardKey(deal, Math.min(known, deal.boardCards)));
      if (reached) {
        const whole = deal.boardCards === BOARD_SIZE ? [deal] : known === BOARD_SIZE ? reached : [];
        endings.set(deal, whole);
      } else {
        const [found, later] = [deal, finals[0]].map((each) => boardNames(each, each.boardCards));
        report(row, 'cards', found.join(' '), `the board of its ${last}, ${later.join(' ')}`);
      }
    }
  }
  return endings;
}
