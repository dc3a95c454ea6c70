import { csvOf, logText, recordsOf } from '../../audit/samples.js';
import { cellOf } from '../../support/simulation.js';

const rows = recordsOf(await logText(cellOf(), 2500));
const short = rows.slice(0, 300);
const again = (id) => rows.slice(0, 1).map((row) => ({ ...row, round_id: id }));

const files = {
  'honest.csv': csvOf(rows),
  'short.csv': csvOf(short),
  'overpaid.csv': csvOf(short.with(0, { ...rows[0], payout: 1 })),
  'no-wins.csv': csvOf(rows.slice(0, 1000).filter(({ payout }) => payout === '0')),
  'repeats.csv': csvOf([...short, ...again('a'), ...again('b')]),
  'no-aces.csv': csvOf(rows.filter(({ hands }) => !hands.includes('A'))),
  'pool.csv': `hands,board\n${[...new Set(short.map(({ hands, board }) => `${hands},${board}\n`))].join('')}`,
  'few.csv': csvOf(short.slice(0, 20)),
  'no-cards.csv': csvOf(short, ['round_id', 'stake', 'odds', 'payout']),
};

export const inputs = [
  { args: 'honest.csv' },
  { args: 'short.csv --must-catch none' },
  { args: 'overpaid.csv', statuses: { settlement: 'failed' } },
  { args: 'no-cards.csv --must-catch none', statuses: { settlement: 'unchecked' } },
  { args: 'no-wins.csv', statuses: { returns: 'failed' } },
  { args: 'short.csv', statuses: { settlement: 'passed', returns: 'unchecked' } },
  { args: 'repeats.csv', statuses: { deals: 'failed' } },
  { args: 'no-aces.csv', statuses: { deals: 'unchecked' } },
  { args: 'no-aces.csv --players-chose', statuses: { deals: 'skipped' } },
  { args: 'no-wins.csv --pool pool.csv', statuses: { pool: 'failed' } },
  { args: 'few.csv --pool pool.csv', statuses: { pool: 'unchecked' } },
  { args: 'short.csv --margin 3% --target 90%', statuses: { target: 'failed' } },
  { args: 'short.csv --target 97% --tolerance 0.0001%', statuses: { target: 'unchecked' } },
].map((input) => ({ ...input, files }));
