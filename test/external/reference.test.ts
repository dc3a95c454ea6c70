// Figures from a separate C program, and showdowns that other evaluators got wrong.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ANTE_BOARDS, ANTE_TABLE } from '../../dist/hedgeem/rules/ante-table.js';
import { Round, simulate } from '../../dist/index.js';
import { evaluate, gameRecord } from '../../dist/odds.js';
import { parseCsv } from '../support/cli.js';
import { DATA, describeWithData } from '../support/outside-data.js';
import { simulateHere } from '../support/simulation.js';

const read = (name) => readFileSync(join(DATA, 'reference', name), 'utf8');
const Z_95 = 1.959964;

describeWithData('the reference figures', () => {
  const RTP_ROWS = parseCsv(read('rtp.csv'));

  test.each([
    [200_000, false],
    [20_000, true],
  ])(
    'theoretical RTP agrees with the reference at %i rounds (pre-flop: %s)',
    async (rounds, preFlop) => {
      expect(RTP_ROWS).toHaveLength(120);
      const rows = RTP_ROWS.filter(({ stages }) => stages.includes('PRE-FLOP') === preFlop);
      const settings = rows.map(({ hands, stages, house_margin, rounding, strategy }) => ({
        hands,
        stages,
        house_margin,
        rounding,
        strategy,
      }));
      const { cells } = await simulate({ seed: 'reference', rounds, cells: settings });
      const strays = rows.filter((row, index) => {
        const { theoreticalRtp, theoreticalHigh } = cells[index];
        const error = Math.hypot((theoreticalHigh - theoreticalRtp) / Z_95, row.standard_error);
        return !(Math.abs(theoreticalRtp - row.theoretical_rtp) <= 5 * error + 0.000002);
      });
      expect(strays).toEqual([]);
      expect(cells.filter((cell) => !cell.agreement.agrees)).toEqual([]);
    },
  );

  test('95% intervals cover the reference on 90% to 99.5% of 200 seeds', () => {
    const truth = Number(
      RTP_ROWS.find(
        (row) =>
          [row.hands, row.stages, row.house_margin, row.rounding, row.strategy].join() ===
          '4,POST-FLOP,0.03,ladder,all-hands',
      ).theoretical_rtp,
    );
    const cells = Array.from(
      { length: 200 },
      (_, seed) => simulateHere({ seed, rounding: 'ladder', rounds: 20_000 })[0],
    );
    for (const kind of ['observed', 'theoretical']) {
      const covered = cells.filter(
        (cell) => cell[`${kind}Low`] <= truth && truth <= cell[`${kind}High`],
      );
      expect(covered.length).toBeGreaterThanOrEqual(180);
      expect(covered.length).toBeLessThanOrEqual(199);
    }
  });

  test.each(parseCsv(read('ante.csv')))('the ANTE-BET chance for $hands hands agrees', (row) => {
    const gap = ANTE_TABLE[row.hands].count / ANTE_BOARDS - row.win_or_tie;
    expect(Math.abs(gap)).toBeLessThanOrEqual(5 * row.standard_error);
  });

  test.each(JSON.parse(read('showdowns.json')))('showdown: $kind', ({ hands, board, winners }) => {
    expect(new Round({ hands, board }).settle().winners).toEqual(winners);
    const strengths = hands.map((hand) => evaluate([hand, board]).strength);
    const best = [...hands.keys()].filter((hand) => strengths[hand] === Math.max(...strengths));
    expect(best).toEqual(winners);
  });
});

describeWithData("the game's own records", () => {
  const atFourDecimals = (figure) =>
    expect.toSatisfy((ours) => Math.abs(ours - figure) < 0.0000506);

  /** The studio gives no chances at the river, no fair price for a sure hand, and may close one with 1. */
  function asOurs(row) {
    const { handIndex, gameState, enumGameState, statusIsWinner } = row;
    const oddsRounded = row.oddsRounded > 1 ? row.oddsRounded : 0;
    const known = { handIndex, gameState, enumGameState, statusIsWinner, oddsRounded };
    if (gameState === 'STATUS_RIVER') return { ...known, percentWinOrDraw: Number(statusIsWinner) };
    return {
      ...known,
      statusCantLose: row.statusCantLose,
      percentWin: atFourDecimals(row.percentWin),
      percentDraw: atFourDecimals(row.percentDraw),
      percentWinOrDraw: atFourDecimals(row.percentWinOrDraw),
      oddsActual: row.statusCantLose ? 1 : atFourDecimals(row.oddsActual),
    };
  }

  test.each([
    ['four-hands', 0, 140],
    ['three-hands', 0.03, 35],
  ])('gameRecord gives every price, chance and winner in %s', (name, houseMargin, count) => {
    const games = JSON.parse(readFileSync(join(DATA, 'hedgeem', `${name}.json`), 'utf8'));
    expect(games).toHaveLength(count);
    for (const { gameName: _, handStageInfoList, ...game } of games) {
      const { gameId, hands, bc1, bc2, bc3, bc4, bc5 } = game;
      const board = [bc1, bc2, bc3, bc4, bc5];
      expect(gameRecord({ gameId, hands, board, houseMargin, rounding: 'ladder' })).toMatchObject({
        ...game,
        handStageInfoList: handStageInfoList.map(asOurs),
      });
    }
  });
});
