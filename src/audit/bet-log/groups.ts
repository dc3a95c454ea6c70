import { InputError } from '../../core/errors.js';
import { grouped } from '../../core/format.js';
import { formatMoney } from '../../files/currency.js';
import { detached } from '../../files/rows.js';
import { DAY_MILLISECONDS } from '../../files/times.js';
import { STAGES } from '../../hedgeem/rules/stages.js';
import { CHANCE_BANDS } from '../wins.js';
import { LazyMap } from './lazy-map.js';
import type { LoggedBet } from './logged-bets.js';
import { type Expectation, type RoundPart, Sums } from './sums.js';

/** What every audit groups by, in the order of the report. */
const DIMENSIONS = ['currency', 'stage', 'chance', 'stake', 'channel', 'day'];
const MOST_CHANNELS = 1000;
/** Each takes about 3 KB, with its part of the report. */
const MOST_OWN_GROUPS = 200_000;
/** Stake levels start at 1p, 2p, 5p, 10p, 20p and so on. */
const LEVEL_STARTS = Array.from(
  { length: 30 },
  (_, level) => [1, 2, 5][level % 3] * 10 ** Math.floor(level / 3),
);
const NONE = '(none)';

type Key = string | number;

/** The bets that have one key in one dimension, such as the channel `mobile`. */
export class Group extends Sums {
  constructor(
    readonly by: string,
    private readonly key: Key,
  ) {
    super();
  }

  get name(): string {
    if (typeof this.key === 'string') return this.key;
    if (this.by === 'stage') return STAGES[this.key];
    if (this.by === 'chance') return CHANCE_BANDS[this.key].name;
    if (this.by === 'day') return new Date(this.key * DAY_MILLISECONDS).toISOString().split('T')[0];
    const stakes = new Set([this.lowestStake, this.highestStake]);
    return [...stakes].map((stake) => formatMoney(stake, this.currency)).join('-');
  }
}

/**
 * A log's bets overall, and by each dimension. Stake levels never mix currencies. Other groups mix
 * them only in a log with cards: its test counts wins, which can be added, where amounts cannot.
 */
export class Groups {
  readonly overall = new Group('overall', 'all bets');
  /** By currency, then by dimension or column, and then by key. */
  private readonly byCurrency = new LazyMap((_: string) =>
    Object.fromEntries(
      [...DIMENSIONS, ...this.columns].map((by) => [
        by,
        new LazyMap((key: Key) => new Group(by, key)),
      ]),
    ),
  );
  private readonly pooled: Record<string, LazyMap<Key, Group>>;
  private ownGroups = 0;
  /** By the channel as it was written. */
  private readonly channelNames = new Map<string, string>();

  /** @param columns The user's own, to group by as well. */
  constructor(private readonly columns: readonly string[] = []) {
    this.pooled = this.byCurrency.at('');
  }

  /** @param parts Those of the bet's round. */
  add(bet: LoggedBet, expectation: Expectation, parts: RoundPart[]): void {
    const { stage, stake, channel, time, currency } = bet;
    const { chance } = expectation;
    const own = currency ? this.byCurrency.at(currency) : this.pooled;
    const shared = bet.deal ? this.pooled : own;
    const join = (group: Group): void => group.addBet(bet, expectation, parts);
    join(this.overall);
    join(own.stake.at(levelOf(stake)));
    if (currency) join(own.currency.at(currency));
    if (stage) join(shared.stage.at(STAGES.indexOf(stage)));
    if (channel !== undefined) join(shared.channel.at(this.channelName(channel)));
    if (time !== undefined) join(shared.day.at(Math.floor(time / DAY_MILLISECONDS)));
    for (let band = 0; chance > 0 && band < CHANCE_BANDS.length; band++) {
      const { from, below } = CHANCE_BANDS[band];
      if (chance >= from && chance < below) join(shared.chance.at(band));
    }
    for (let at = 0; bet.by && at < bet.by.length; at++)
      join(this.ownGroup(shared[this.columns[at]], bet.by[at] || NONE));
  }

  all(): Group[] {
    if (this.overall.bets === 0) return [];
    // One currency's group would repeat the overall one.
    const dimensions = DIMENSIONS.filter((by) => by !== 'currency' || this.overall.isMixed);
    const usual = dimensions.filter((by) => !this.columns.includes(by));
    return [this.overall, ...usual.flatMap((by) => this.by(by))];
  }

  /** The groups of one dimension, or of one of the user's columns. */
  by(name: string): Group[] {
    return this.byCurrency.sorted().flatMap((set) => set[name].sorted());
  }

  private ownGroup(groups: LazyMap<Key, Group>, value: string): Group {
    const known = groups.get(value);
    if (known) return known;
    if (++this.ownGroups <= MOST_OWN_GROUPS) return groups.at(detached(value));
    throw new InputError(
      `it makes more groups than the limit of ${grouped(MOST_OWN_GROUPS)}.`,
      '--by',
    );
  }

  private channelName(written: string): string {
    const known = this.channelNames.get(written);
    if (known) return known;
    if (this.channelNames.size === MOST_CHANNELS) {
      throw new InputError(`it has more channels than the limit of ${grouped(MOST_CHANNELS)}.`);
    }
    const own = detached(written);
    const name = plain(own) || NONE;
    this.channelNames.set(own, name);
    return name;
  }
}

/** The form in which words such as a channel or a status are compared. */
export function plain(word: string): string {
  return word.normalize('NFKC').trim().toLowerCase().replace(/\s+/g, ' ').replace(/\.$/, '');
}

function levelOf(stake: number): number {
  let level = 0;
  while (stake >= LEVEL_STARTS[level + 1]) level++;
  return level;
}
