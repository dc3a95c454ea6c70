const hand = (actions, more = '') => `variant = 'NT'
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [100, 100]
actions = ['d dh p1 AsKd', 'd dh p2 QhQc', ${actions}]
${more}`;

const files = {
  'right.phh': hand("'p2 f'", 'finishing_stacks = [101, 99]'),
  'overpaid.phh': hand("'p2 f'", 'finishing_stacks = [102, 98]'),
  'out-of-turn.phh': hand("'p1 f'"),
  'no-stacks.phh': hand("'p2 f'"),
  'damaged.phh': 'actions = [',
};

export const neverLackEvidence = ['settlement'];

export const inputs = [
  { args: 'right.phh' },
  { args: 'out-of-turn.phh', statuses: { actions: 'failed' } },
  { args: 'right.phh damaged.phh', statuses: { actions: 'unchecked' }, isBadInput: true },
  { args: 'overpaid.phh', statuses: { settlement: 'failed' } },
  { args: 'no-stacks.phh', statuses: { settlement: 'skipped' } },
].map((input) => ({ ...input, files }));
