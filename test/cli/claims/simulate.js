import { ofPlay } from './cells.js';

const RING = 'ring-6max --seed 1 --workers 1';

export const inputs = [
  ...ofPlay,
  { args: `${RING} --rounds 2k --rake 0% --target 100%` },
  { args: `${RING} --rounds 2k --target 80%`, statuses: { target: 'failed' } },
  { args: `${RING} --rounds 10 --target 96%`, statuses: { target: 'unchecked' } },
];
