import { counted, grouped } from '../../core/format.js';
import { listOf } from '../../core/text.js';
import { type Blocks, group, list, paragraph } from '../../render/blocks.js';
import { moreText, readingNotes } from '../findings-view.js';
import { summaryBlocks } from '../summary.js';
import type { JudgedTest } from './battery.js';
import type { ShuffleCheck } from './check.js';
import { FAMILY_NAMES, familiesTable } from './view.js';

const PARTS = { hands: 'each hand', flop: 'the flop' };

function rejectionText({ family, subject, law, statistic, parameter }: JudgedTest): string {
  const figures = {
    'chi-square': `chi-square ${statistic.toFixed(1)} on ${counted(parameter ?? 0, 'degree')}`,
    normal: `${statistic.toFixed(1)} standard errors out`,
    poisson: `${grouped(statistic)}, against ${Number(parameter?.toPrecision(3))} by chance`,
  };
  return `${FAMILY_NAMES[family][0]}, ${subject}: ${figures[law]}.`;
}

/** @param listed The most findings of each kind to show. */
export function shuffleView(check: ShuffleCheck, listed: number): Blocks {
  const { file, deals, cardsPerDeal, orderIgnored, tests, dealsWithCardTwice } = check;
  const twice = check.cardsTwice.slice(0, listed);
  const rejections = tests.filter(({ rejected }) => rejected).sort((a, b) => a.p - b.p);
  const shown = rejections.slice(0, listed);
  const parts = listOf(
    orderIgnored.map((part) => PARTS[part]),
    'and',
  );
  return [
    list([
      `${file}: ${counted(deals + dealsWithCardTwice, 'deal')} of ${cardsPerDeal} cards`,
      ...readingNotes(check),
      parts && `The order within ${parts} is not tested, as the file may store it sorted.`,
    ]),
    group(
      dealsWithCardTwice > 0 && paragraph('Deals with a card twice, which the tests leave out:'),
      list([
        ...twice.map(({ line, card }) => `Line ${line}: ${card}`),
        moreText(dealsWithCardTwice, twice.length),
      ]),
    ),
    familiesTable(check, false),
    group(
      rejections.length > 0 && paragraph('Tests that reject:'),
      list([...shown.map(rejectionText), moreText(rejections.length, shown.length)]),
    ),
    summaryBlocks(check.checks),
  ];
}
