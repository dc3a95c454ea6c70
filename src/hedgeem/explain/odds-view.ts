import { counted, grouped, percent } from '../../core/format.js';
import { type Blocks, column, figure, paragraph, table } from '../../render/blocks.js';
import type { HandOdds, SpotOdds } from '../rules/odds.js';
import { expectedPayout } from '../rules/payout.js';
import type { Pricing } from '../rules/pricing.js';
import { pricingText } from '../settings/labels.js';

/** What a table shows in place of the price of a hand that takes no bets. */
export function closedLabel(count: number, boards: number): string {
  if (boards === 1) return count === 0 ? 'loses' : 'wins';
  if (count === 0) return 'dead';
  return count === boards ? 'cannot lose' : 'closed';
}

export function oddsView(
  { stage, boards, hands }: SpotOdds,
  board: string,
  pricing: Pricing,
): Blocks {
  const count = ({ wins, ties }: HandOdds): number => wins + ties;
  const price = (odds: number | null): string => odds?.toFixed(4) ?? '-';
  return [
    paragraph(
      `${stage}${board && ` ${board}`}: ${counted(boards, 'board')}, ${pricingText(pricing)}`,
    ),
    table<HandOdds>(
      [
        column('Hand', (hand) => hand.cards),
        figure('Wins', (hand) => grouped(hand.wins)),
        figure('Ties', (hand) => grouped(hand.ties)),
        figure('Chance', (hand) => percent(count(hand) / boards, 2)),
        figure('Fair odds', (hand) => price(hand.oddsActual)),
        ...(pricing.payTable
          ? []
          : [figure<HandOdds>('With margin', (hand) => price(hand.oddsMargin))]),
        figure('Price', (hand) =>
          hand.open ? price(hand.oddsRounded) : closedLabel(count(hand), boards),
        ),
        figure('Return', (hand) =>
          hand.oddsRounded === null
            ? '-'
            : percent(expectedPayout(count(hand), boards, hand.oddsRounded), 2),
        ),
      ],
      hands,
    ),
  ];
}
