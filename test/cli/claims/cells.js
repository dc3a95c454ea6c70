// Inputs for the checks that rtp, simulate and solve share.
const preloading = (name) => ({
  NODE_OPTIONS: `--import=${new URL(`../../support/${name}.js`, import.meta.url)}`,
});

export const GAME = '--hands 3 --stages TURN --seed 1 --workers 1';
export { preloading };

// 4.5 on the sampled chance at ANTE-BET returns 96.97365%, too near these limits to tell.
const ANTE =
  '--hands 5 --stages ANTE-BET --rounding floor:0.5 --stake 100 --min-stake 100 --stake-step 100 --tolerance 1% --rounds 2k --seed 1';

export const ofPrices = (rounds) => [
  { args: `${GAME} ${rounds}` },
  {
    args: `${GAME} --rounding floor:5 --max-odds 5 --target 97% ${rounds}`,
    statuses: { target: 'failed' },
  },
  { args: `${GAME} --stake 6000 ${rounds}`, statuses: { 'every-stage': 'unchecked' } },
  {
    args: `${GAME} --strategy favourite --rounds 20 --tolerance 5%`,
    statuses: { target: 'unchecked' },
  },
  { args: `${GAME} --rounding floor:100 ${rounds}`, statuses: { 'every-stage': 'failed' } },
  { args: `${GAME} --stake 1 ${rounds}`, statuses: { 'highest-return': 'failed' } },
  { args: `${GAME} --highest-return none ${rounds}`, statuses: { 'highest-return': 'skipped' } },
  { args: `${ANTE} --highest-return 96.974%`, statuses: { 'highest-return': 'unchecked' } },
  { args: `${GAME} --lowest-return 96.9% ${rounds}`, statuses: { 'lowest-return': 'failed' } },
  { args: `${ANTE} --lowest-return 96.973%`, statuses: { 'lowest-return': 'unchecked' } },
];

export const ofPlay = [
  ...ofPrices('--rounds 300k'),
  { args: `${GAME} --rounds 20`, statuses: { agreement: 'unchecked', sample: 'unchecked' } },
  {
    args: `${GAME} --rounds 300k`,
    env: preloading('biased-deck'),
    statuses: { agreement: 'failed', sample: 'failed' },
  },
];
