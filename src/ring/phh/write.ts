import { exactPercent } from '../../core/format.js';
import { formatCards } from '../../poker/cards/notation.js';
import { BOARD_CARDS } from '../engine/betting.js';
import { rakeTaker } from '../engine/rake.js';
import { settleHand } from '../engine/showdown.js';
import { BotTable, type PlayedAction, Shoe } from '../simulate/bot-table.js';
import { botsBySeat, type RingCell } from '../simulate/cell.js';
import { playerName } from './notation.js';

/** Bots name the size of an all-in, so that action needs no notation. */
function notationOf({ action }: PlayedAction): string {
  if ('to' in action) return `cbr ${action.to}`;
  return action.type === 'fold' ? 'f' : 'cc';
}

/**
 * Plays hand `round` of a simulation again, and gives its PHH fields. The format leaves names that
 * start with `_` to the writer.
 */
export function simulatedHand(seed: string, cell: RingCell, round: number) {
  const { players } = cell;
  const shoe = new Shoe(seed, { first: round, count: 1 });
  const table = new BotTable(cell);
  const log: PlayedAction[] = [];
  const { startingStacks, betting, strengths } = table.play(shoe, round, log);
  const result = settleHand(betting, strengths, rakeTaker(cell));

  // PHH starts left of the button.
  const seats = betting.seats.map((_, place) => (betting.table.button + 1 + place) % players);
  const name = (seat: number): string => playerName(seats.indexOf(seat));
  const deal = shoe.dealsFor(players);
  const hole = (seat: number): string => formatCards(deal.subarray(2 * seat, 2 * seat + 2));
  const board = deal.subarray(2 * players);

  const actions = seats.map((seat) => `d dh ${name(seat)} ${hole(seat)}`);
  const lastBetting = log.at(-1)?.street ?? 0;
  for (let street = 0; street <= betting.street; street++) {
    if (street > 0) {
      actions.push(
        `d db ${formatCards(board.subarray(BOARD_CARDS[street - 1], BOARD_CARDS[street]))}`,
      );
    }
    for (const played of log.filter((entry) => entry.street === street)) {
      actions.push(`${name(played.seat)} ${notationOf(played)}`);
    }
    // All-in hands go face up before the rest of the board.
    if (result.showdown && street === lastBetting) {
      actions.push(...result.pots[0].eligible.map((seat) => `${name(seat)} sm ${hole(seat)}`));
    }
  }

  const bots = botsBySeat(cell);
  return {
    variant: 'NT',
    ante_trimming_status: table.forcedBets.trimAntes,
    antes: table.forcedBets.antes,
    blinds_or_straddles: table.forcedBets.blinds,
    min_bet: table.forcedBets.minBet,
    starting_stacks: seats.map((seat) => startingStacks[seat]),
    actions,
    hand: round,
    seats: seats.map((seat) => seat + 1),
    players: seats.map((seat) => bots[seat]),
    finishing_stacks: seats.map((seat) => result.stacks[seat]),
    _pots: result.pots.map((pot) => pot.amount),
    _rake: result.rake,
  };
}

/** Every text in a simulated hand is our own, and needs no escapes. */
function tomlOf(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(tomlOf).join(', ')}]`;
  return typeof value === 'string' ? `'${value}'` : String(value);
}

/** A `.phh` file, with an action to a line. */
export function formatPhh(
  hand: ReturnType<typeof simulatedHand>,
  { rake, rakeCap }: RingCell,
): string {
  const cap = rakeCap === null ? '' : ` --rake-cap ${rakeCap}`;
  const hint = `# The stacks are net of rake: replay with --rake ${exactPercent(rake)}${cap}\n`;
  const lines = Object.entries(hand).map(([field, value]) =>
    field === 'actions'
      ? `actions = [\n${hand.actions.map((action) => `  ${tomlOf(action)},\n`).join('')}]\n`
      : `${field} = ${tomlOf(value)}\n`,
  );
  return (hand._rake > 0 ? hint : '') + lines.join('');
}
