import { grouped, percent } from '../../core/format.js';
import { listOf } from '../../core/text.js';
import {
  type Blocks,
  commaList,
  figure,
  group,
  list,
  paragraph,
  section,
  table,
} from '../../render/blocks.js';
import { describeCell } from '../../render/cell-table.js';
import { formatOdds } from '../returns/single-bet.js';
import type { Cell } from '../rules/cell.js';
import type { PlayedRound } from '../rules/play-round.js';
import { SHOWING } from '../rules/stages.js';
import { GAME_LABELS } from '../settings/labels.js';
import { closedLabel } from './odds-view.js';

function stageView(played: PlayedRound, { stage, offers }: PlayedRound['stages'][number]): Blocks {
  const hidden = stage === 'ANTE-BET';
  const money = (hand: number, key: 'stakeAmount' | 'payout'): string => {
    const bet = played.bets.find((bet) => bet.stage === stage && bet.handIndex === hand);
    return bet ? `${grouped(bet[key])}p` : '-';
  };
  const prices = table<(typeof offers)[number]>(
    [
      figure('Hand', ({ handIndex }) => `${handIndex}`),
      figure('Cards', ({ handIndex }) => (hidden ? 'hidden' : played.hands[handIndex])),
      figure('Wins or ties', ({ count, boards }) =>
        hidden ? '-' : `${grouped(count)} of ${grouped(boards)}`,
      ),
      figure('Chance', ({ count, boards }) => percent(count / boards, 2)),
      figure('Price', ({ odds, count, boards }) =>
        odds === null ? closedLabel(count, boards) : formatOdds(odds, 4),
      ),
      figure('Stake', ({ handIndex }) => money(handIndex, 'stakeAmount')),
      figure('Paid', ({ handIndex }) => money(handIndex, 'payout')),
    ],
    offers,
  );
  const refusals = played.refused.map((bet) => bet.stage === stage && `Refused: ${bet.reason}.`);
  return section(
    [stage, ...played.board.slice(0, SHOWING[stage])].join(' '),
    group(prices, list(refusals)),
  );
}

export function roundView(
  played: PlayedRound,
  seed: string,
  cell: Cell & { cell: number },
): Blocks {
  const winners = played.winners.map((hand) => `${hand} (${played.hands[hand]})`);
  const outcome =
    winners.length > 1 ? `Hands ${listOf(winners, 'and')} tie.` : `Hand ${winners[0]} wins.`;
  const { totalStaked, totalPaid, forfeited } = played;
  const cut =
    forfeited > 0
      ? `, the most that a round pays. The other ${grouped(forfeited)}p is forfeited`
      : '';
  const money = `Staked ${grouped(totalStaked)}p, paid ${grouped(totalPaid)}p${cut}.`;
  return [
    group(
      paragraph(`Round ${played.round} of seed ${seed}`),
      paragraph(commaList(`Cell ${cell.cell}: ${describeCell<Cell>(cell, GAME_LABELS)}`)),
    ),
    played.stages.map((stage) => stageView(played, stage)),
    section(['RIVER', ...played.board].join(' '), paragraph(`${outcome} ${money}`)),
  ];
}
