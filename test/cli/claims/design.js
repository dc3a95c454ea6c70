import { GAME, preloading } from './cells.js';

// 4.5 on the sampled chance at ANTE-BET returns 96.97365%, too near these limits to tell.
const ANTE =
  '--hands 5 --stages ANTE-BET --prices 4.5 --min-stake 100 --stake-step 100 --tolerance 1% --rounds 2k --seed 1';

export const inputs = [
  { args: GAME },
  { args: `${GAME} --highest-return 97%`, statuses: { target: 'failed' } },
  { args: `${GAME} --highest-return none`, statuses: { 'highest-return': 'skipped' } },
  { args: `${GAME} --prices 900`, statuses: { 'every-stage': 'failed' } },
  // The four deals that it designs on have a hand at this price, and the four that judge it have none.
  {
    args: '--hands 5 --stages TURN --prices 36 --rounds 4 --seed 2',
    statuses: { target: 'unchecked', 'every-stage': 'unchecked' },
  },
  {
    args: `${ANTE} --lowest-return 96.973% --highest-return 96.974%`,
    statuses: { 'highest-return': 'unchecked', 'lowest-return': 'unchecked' },
  },
  {
    args: GAME,
    env: preloading('careless-design'),
    statuses: { 'highest-return': 'failed', 'lowest-return': 'failed' },
  },
];
