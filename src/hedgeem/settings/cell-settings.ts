// The settings of a HedgeEm cell. Those that shape a price are declared beside their rule, in
// rules/pricing.ts.
import { grouped } from '../../core/format.js';
import { fold, printable } from '../../core/text.js';
import { requireHandCount } from '../../poker/equity/spot.js';
import { parseTarget, TARGET_LABEL, VERDICT_SETTINGS } from '../../settings/common-settings.js';
import { type Entry, namesOf } from '../../settings/entry.js';
import { cellSetting, fromText, orNone, share } from '../../settings/setting.js';
import { parseLargeShare, parseWhole, within } from '../../settings/values.js';
import { PRICING_SETTINGS } from '../rules/pricing.js';
import { DEFAULT_MAX_STAKE, DEFAULT_STAGES } from '../rules/round.js';
import { BETTING_STAGES, type BettingStage, parseStageSet } from '../rules/stages.js';
import { describeStrategy, PICKS } from '../rules/strategy.js';
import { parseStake, readStrategy, strategyDocument } from './strategy-setting.js';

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

/** All 15, the smallest first. */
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

const pence = (amount: number): string => `${grouped(amount)}p`;

export const CELL_SETTINGS = {
  hands: cellSetting({
    flag: '--hands <count>',
    aliases: ['numberOfHands'],
    help: '2 to 6',
    ...fromText(parseHands),
    default: 4,
    label: { title: 'Hands', phrase: '# hands' },
    column: 'hands',
  }),
  /** In the order of play. */
  activeBettingStages: cellSetting({
    flag: '--stages <set>',
    help: 'ANTE-BET, PRE-FLOP, POST-FLOP or TURN, joined by +; or all, or every-combination',
    read: readStages,
    takesList: true,
    spread: (text) => (fold(text) === 'everycombination' ? everyStageSet() : undefined),
    default: [...DEFAULT_STAGES],
    label: { title: 'Stages', phrase: '#', show: (stages) => stages.join('+') },
    column: { stages: (stages) => stages.join('+') },
  }),
  ...PRICING_SETTINGS,
  strategy: cellSetting({
    flag: '--strategy <name>',
    help: `${PICKS.join(', ')}, or a rule such as '{minValue: 100%}'`,
    read: readStrategy,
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
    flag: '--stake <pence>',
    help: 'per bet',
    ...fromText(parseStake),
    default: DEFAULT_STAKE,
    label: { title: 'Stake', phrase: 'stake #', show: pence },
    column: 'stake',
  }),
  /** Permitted stakes run from `minStake` to `maxStakePerHand` in steps of `stakeStep`. */
  minStake: cellSetting({
    flag: '--min-stake <pence>',
    help: 'smallest permitted stake',
    ...fromText(parseStake),
    default: DEFAULT_STAKE,
    defaultHelp: 'the stake',
    label: {
      title: 'Permitted',
      phrase: 'permitted stakes #',
      show: (least, cell: { maxStakePerHand: number; stakeStep: number }) =>
        `${pence(least)} to ${pence(cell.maxStakePerHand)} by ${pence(cell.stakeStep)}`,
    },
    column: 'min_stake',
  }),
  stakeStep: cellSetting({
    flag: '--stake-step <pence>',
    help: 'between permitted stakes',
    ...fromText(parseStake),
    default: DEFAULT_STAKE,
    defaultHelp: 'the stake',
    label: null,
    column: 'stake_step',
  }),
  maxStakePerHand: cellSetting({
    flag: '--max-stake-per-hand <pence>',
    help: 'over a round',
    ...fromText(parseStake),
    default: DEFAULT_MAX_STAKE,
    label: null,
    column: 'max_stake_per_hand',
  }),
  targetRtp: cellSetting({
    flag: '--target <share>',
    help: 'target RTP, or from-margin',
    ...share((text) => (fold(text) === 'frommargin' ? 'from-margin' : parseTarget(text))),
    default: 0.97,
    label: TARGET_LABEL,
    column: 'target_rtp',
  }),
  ...VERDICT_SETTINGS,
  lowestReturn: cellSetting({
    flag: '--lowest-return <share>',
    help: 'fail if any bet on offer, at any permitted stake, returns less',
    ...orNone(share(parseGate), null),
    default: null,
    label: { title: 'Lowest return', phrase: 'no bet under #' },
    column: 'lowest_return',
  }),
  highestReturn: cellSetting({
    flag: '--highest-return <share>',
    help: 'fail if any bet on offer, at any permitted stake, returns more',
    ...orNone(share(parseGate), null),
    default: null,
    label: { title: 'Highest return', phrase: 'no bet over #' },
    column: 'highest_return',
  }),
};
