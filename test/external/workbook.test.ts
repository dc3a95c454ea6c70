// LibreOffice opens what we write, and works out its formulas afresh.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Workbook } from '../../dist/files/workbook.js';
import { ZippedXml } from '../../dist/files/zipped-xml.js';
import { cli } from '../support/cli.js';

const NAME = '=1+1 <b>&_x0041_';
const SCENARIO = `
name: '${NAME}'
rounds: 2000
cells:
  - { stages: all, rounding: ladder, stake: 25 }
  - { hands: 2, stages: PRE-FLOP+POST-FLOP, rounding: none, stake: 75 }
  - { hands: 3, rounding: 'floor:0.1', maxOdds: 50, strategy: { name: '=2+2', minValue: 96% } }
  - { hands: 3, stages: ANTE-BET+TURN, strategy: { stages: { ANTE-BET: { pick: random, stake: 500 } } } }
  - { stages: TURN, rounding: ladder, maxWin: 2000 }
`;
const TURN = '--stages TURN --stake 25 --json';

const cwd = mkdtempSync(join(tmpdir(), 'hedgeem-rtp-'));
afterAll(() => rmSync(cwd, { recursive: true, force: true }));

const json = {};
const partsOf = (name) => unzipSync(readFileSync(join(cwd, name)));

/** By the name of each sheet, its rows as text. */
function sheetsOf(name) {
  const book = new Workbook(new ZippedXml(name, readFileSync(join(cwd, name))));
  const rowsOf = (sheet) => Array.from(book.rows(sheet), ({ fields }) => fields);
  return Object.fromEntries(book.sheets.map((sheet) => [sheet.name, rowsOf(sheet)]));
}

const liveFigure = (rows, label) => Number(rows.find(([first]) => first?.startsWith(label))[2]);

function columnOf(rows, title) {
  const header = rows.findIndex((row) => row.includes(title));
  const below = rows.slice(header + 1).filter(([cell]) => /^\d+$/.test(cell));
  return below.map((row) => row[rows[header].indexOf(title)] ?? '');
}

const expectNear = (found, due) => expect(Math.abs(found - due)).toBeLessThan(1e-9);

beforeAll(() => {
  writeFileSync(join(cwd, 'game.yaml'), SCENARIO);
  const run = (command) => cli(command, { cwd }).json();
  json.par = run('rtp game.yaml --workbook par.xlsx --json');
  json.turn = run(`rtp ${TURN} --rounding ladder --workbook turn.xlsx --write-pay-table turn.csv`);
  json.pay = run(
    'rtp --stages ante+flop+turn --hands 2 --rounding floor:0.013579 --write-pay-table pay.xlsx --json',
  );

  // The price of 2.4 becomes 2.3, at which 25p wins 58p: a hair less than 57.5 must round up.
  const parts = partsOf('turn.xlsx');
  const sheet = strFromU8(parts['xl/worksheets/sheet3.xml']);
  parts['xl/worksheets/sheet3.xml'] = strToU8(sheet.replace('<v>2.4</v>', '<v>2.3</v>'));
  writeFileSync(join(cwd, 'changed.xlsx'), zipSync(parts));
  const table = readFileSync(join(cwd, 'turn.csv'), 'utf8');
  writeFileSync(join(cwd, 'changed.csv'), table.replace(',2.4,', ',2.3,'));
  json.changed = run(`rtp ${TURN} --pay-table changed.csv`);

  const profile = `-env:UserInstallation=${pathToFileURL(join(cwd, 'profile'))}`;
  const convert = '--headless --convert-to xlsx --outdir saved par.xlsx changed.xlsx pay.xlsx';
  execFileSync('soffice', [profile, ...convert.split(' ')], { cwd });
}, 120_000);

test('no formula is saved with a value', () => {
  const xml = Object.values(partsOf('par.xlsx'))
    .map((part) => strFromU8(part))
    .join('');
  expect(xml).toContain('</f></c>');
  expect(xml).not.toMatch(/<\/f>(?!<\/c>)|<\/v><f>/);
});

test("each stage's formulas give its exact RTP, hit frequency and standard deviation", () => {
  const sheets = sheetsOf('saved/par.xlsx');
  expect(Object.keys(sheets)).toHaveLength(2 + 10);
  expect(JSON.stringify(sheets)).not.toMatch(/#(DIV|NAME|REF|VALUE|NUM|FORMULA)/);
  for (const { cell, stages } of json.par.cells) {
    for (const { stage, rtp, singleBet } of stages) {
      const rows = sheets[`Cell ${cell} ${stage}`];
      expectNear(liveFigure(rows, 'RTP'), rtp);
      // Its strategy passes over some open hands, which `singleBet` counts.
      if (cell === 3) continue;
      expectNear(liveFigure(rows, 'Hit frequency'), singleBet.hitFrequency);
      expectNear(liveFigure(rows, 'Standard deviation'), singleBet.stdDev);
    }
  }
});

test("a cell's live RTP weighs its stages, and a cell that reaches its cap has none", () => {
  const live = columnOf(sheetsOf('saved/par.xlsx').Cells, 'Live RTP');
  for (const at of [0, 1, 2, 3]) expectNear(Number(live[at]), json.par.cells[at].rtp);
  expect(live[4]).toBe('');
});

test('a changed price gives the RTP of a pay table with that change', () => {
  const sheets = sheetsOf('saved/changed.xlsx');
  const [{ rtp, stages }] = json.changed.cells;
  expect(json.turn.cells[0].rtp - rtp).toBeGreaterThan(1e-5);
  expectNear(Number(columnOf(sheets.Cells, 'Live RTP')[0]), rtp);
  expectNear(liveFigure(sheets['Cell 1 TURN'], 'Standard deviation'), stages[0].singleBet.stdDev);
});

test("users' text stays text", () => {
  const { Cells } = sheetsOf('saved/par.xlsx');
  expect(Cells[0][0]).toBe(`${NAME}: FAIL`);
  expect(columnOf(Cells, 'Strategy')[2]).toBe('=2+2');
});

test('a pay table is the same after LibreOffice has saved it', () => {
  const [ours, theirs] = ['pay.xlsx', 'saved/pay.xlsx'].map(
    (file) =>
      cli(`rtp --stages ante+flop+turn --hands 2 --pay-table ${file} --json`, { cwd }).json()
        .cells[0],
  );
  expect(theirs.payTable).toEqual(ours.payTable);
  expect(theirs.fraction).toBe(json.pay.cells[0].fraction);
});
