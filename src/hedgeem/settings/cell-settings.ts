// The settings of a HedgeEm cell. Prices and limits are declared beside their rules, in
// rules/pricing.ts and rules/limits.ts.
import { counted } from '../../core/format.js';
import { fold, printable } from '../../core/text.js';
import { requireHandCount } from '../../poker/equity/spot.js';
import { parseTarget, TARGET_LABEL, VERDICT_SETTINGS } from '../../settings/common-settings.js';
import { type Entry, namesOf } from '../../settings/entry.js';
import {
  cellSetting,
  defaultsOf,
  fromText,
  type KeyWithRole,
  keysWithRole,
  listSchema,
  orNone,
  share,
  type ValuesOf,
} from '../../settings/setting.js';
import { parseLargeShare, parseWhole, within } from '../../settings/values.js';
import { inPence, LIMIT_SETTINGS, type Limits, parseStake } from '../rules/limits.js';
import { payTableHash } from '../rules/pay-table-hash.js';
import { PRICING_SETTINGS, type Pricing } from '../rules/pricing.js';
import {
  BETTING_STAGES,
  type BettingStage,
  DEFAULT_STAGES,
  parseStageSet,
} from '../rules/stages.js';
import { describeStrategy, PICKS } from '../rules/strategy.js';
import { readStrategy, STRATEGY_SCHEMA, strategyDocument } from './strategy-setting.js';

const DEFAULT_STAKE = 100;

function parseHands(text: string): number {
  const hands = parseWhole(text, 0, Number.MAX_SAFE_INTEGER);
  requireHandCount(hands);
  return hands;
}

function readStages(entry: Entry): BettingStage[] {
  const names = namesOf(entry).flatMap((name) => (fold(name) === 'all' ? BETTING_STAGES : name));
  return parseStageSet(names);
}

/** The 15 sets of betting stages, the smallest first. */
function everyStageSet(): string[] {
  const sets = Array.from({ length: 2 ** BETTING_STAGES.length }, (_, mask) =>
    BETTING_STAGES.filter((_, index) => (mask >> index) & 1),
  );
  return sets
    .slice(1)
    .toSorted((a, b) => a.length - b.length)
    .map((set) => set.join('+'));
}

const parseGate = within(parseLargeShare, { from: 0, to: 2 });

export const CELL_SETTINGS = {
  hands: cellSetting({
    role: 'game',
    flag: '--hands <count>',
    aliases: ['numberOfHands'],
    help: '2 to 6',
    ...fromText(parseHands),
    schema: { enum: [2, 3, 4, 5, 6] },
    default: 4,
    label: { title: 'Hands', phrase: '# hands' },
    column: 'hands',
  }),
  /** In the order of play. */
  activeBettingStages: cellSetting({
    role: 'game',
    flag: '--stages <set>',
    help: 'ANTE-BET, PRE-FLOP, POST-FLOP or TURN, joined by +; or all, or every-combination',
    read: readStages,
    schema: { anyOf: [listSchema({ enum: BETTING_STAGES }), { type: 'string' }] },
    takesList: true,
    spread: (text) => (fold(text) === 'everycombination' ? everyStageSet() : undefined),
    default: [...DEFAULT_STAGES],
    label: { title: 'Stages', phrase: '#', show: (stages) => stages.join('+') },
    column: { stages: (stages) => stages.join('+') },
  }),
  ...PRICING_SETTINGS,
  payTable: cellSetting({
    ...PRICING_SETTINGS.payTable,
    role: 'game',
    label: {
      title: 'Pay table',
      phrase: 'pay table #',
      show: (table) => `${payTableHash(table).slice(0, 12)} (${counted(table.length, 'row')})`,
    },
    column: { pay_table: (table) => table && payTableHash(table) },
  }),
  strategy: cellSetting({
    role: 'player',
    flag: '--strategy <name>',
    help: `${PICKS.join(', ')}, or a rule such as '{minValue: 100%}'`,
    read: readStrategy,
    schema: STRATEGY_SCHEMA,
    write: strategyDocument,
    default: 'all-hands',
    label: {
      title: 'Strategy',
      phrase: 'strategy #',
      show: (strategy) => printable(describeStrategy(strategy)),
    },
    column: { strategy: describeStrategy },
  }),
  stake: cellSetting({
    role: 'player',
    flag: '--stake <pence>',
    help: 'per bet',
    ...fromText(parseStake),
    default: DEFAULT_STAKE,
    label: { title: 'Stake', phrase: 'stake #', show: inPence },
    column: 'stake',
  }),
  ...LIMIT_SETTINGS,
  targetRtp: cellSetting({
    role: 'verdict',
    flag: '--target <share>',
    help: 'target RTP, or from-margin',
    ...share((text) => (fold(text) === 'frommargin' ? 'from-margin' : parseTarget(text))),
    schema: { anyOf: [share(parseTarget).schema, { const: 'from-margin' }] },
    default: 0.97,
    label: TARGET_LABEL,
    column: 'target_rtp',
  }),
  ...VERDICT_SETTINGS,
  lowestReturn: cellSetting({
    role: 'verdict',
    flag: '--lowest-return <share>',
    help: 'fail if any bet on offer, at any permitted stake, returns less',
    ...orNone(share(parseGate), null),
    default: null,
    label: { title: 'Lowest return', phrase: 'no bet under #' },
    column: 'lowest_return',
  }),
  highestReturn: cellSetting({
    role: 'verdict',
    flag: '--highest-return <share>',
    help: 'fail if any bet on offer, at any permitted stake, returns more; none lifts it',
    ...orNone(share(parseGate), null),
    default: 1,
    label: { title: 'Highest return', phrase: 'no bet over #' },
    column: 'highest_return',
  }),
};

export type GameKey = KeyWithRole<typeof CELL_SETTINGS, 'game'>;

/**
 * The rules of the game. `Round`, `conform` and the caches take them as a pricing and its limits, so
 * this fails to compile if a rule is declared anywhere else.
 */
export const GAME_KEYS: readonly (
  | keyof Pricing
  | keyof Limits
  | 'hands'
  | 'activeBettingStages'
)[] = keysWithRole(CELL_SETTINGS, 'game');
export const PLAYER_KEYS = keysWithRole(CELL_SETTINGS, 'player');

/** What a stored result, certificate or checkpoint means by a key that it lacks. It never changes. */
export const recordedDefaults = (): ValuesOf<typeof CELL_SETTINGS> => ({
  ...defaultsOf(CELL_SETTINGS),
  highestReturn: null,
});
