import { dealLines, namedDeals, soundDeals } from '../../support/planted-dealers.js';

const fair = namedDeals(soundDeals(5200, 5, 'claims'), 5);
const both = (status) => ({ randomness: status, 'ranks-and-suits': status });

const files = {
  fair: dealLines(fair),
  few: dealLines(fair.slice(1)),
  alike: 'As Ks Qs Js Ts\n'.repeat(300),
  twice: 'As Ks Qs Js As\n',
  numbers: '0 1 2 3 4\n',
};

export const neverLackEvidence = ['distinct-cards'];

export const inputs = [
  { args: 'fair' },
  { args: 'few', statuses: both('unchecked') },
  { args: 'alike', statuses: both('failed') },
  { args: 'twice', statuses: { 'distinct-cards': 'failed' } },
  { args: 'numbers', statuses: { 'ranks-and-suits': 'skipped' } },
].map((input) => ({ ...input, files }));
