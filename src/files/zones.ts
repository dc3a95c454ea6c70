// Time zones, as files and users name them.
import { DateTime, FixedOffsetZone, IANAZone, type Zone } from 'luxon';
import { InputError } from '../core/errors.js';
import { remembered } from '../core/memo.js';
import { quote } from '../core/text.js';
import { notesOf } from './columns.js';

const MINUTE = 60_000;
const QUARTER_HOUR = 15 * MINUTE;
const EXAMPLES = 'Europe/London or +01:00';

/** Regions whose abbreviations, such as BST, are read. Others, such as CST, have rival meanings. */
const REGIONS = [
  { zone: 'Europe/London', locale: 'en-GB' },
  { zone: 'Europe/Malta', locale: 'en-GB' },
  { zone: 'Europe/Athens', locale: 'en-GB' },
  { zone: 'America/New_York', locale: 'en-US' },
  { zone: 'America/Los_Angeles', locale: 'en-US' },
];

const ZONE_NAME = /\b[A-Z][a-z]+\/[A-Z][\w/-]+|(?:UTC|GMT) ?[+-][\d:]+|[+-]\d\d:?\d\d/;
const ZONE_WORD = /^(?:utc|gmt|local|uk|[ecmp][sd]?t|[abijkns]st|[cew]es?t|ae[sd]?t|msk|sgt|hkt)$/i;
/** Notes in a header's brackets that say how a time is written, or what it is of, and not where. */
const NOT_A_ZONE =
  /^(?:[dmyhst\W]*|.*(?:iso|unix|epoch|sec|serial|excel|24|12|placed|settled|bet).*)$/i;

/** `Europe/London`, `UTC` or an offset such as `GMT+0100`. */
function zoneNamed(name: string): Zone | undefined {
  if (name.includes('/') && IANAZone.isValidZone(name)) return IANAZone.create(name);
  const offset = /^(?:z|utc?|gmt)? ?(?:([+-][01]?\d):?([0-5]\d)?)?$/i.exec(name);
  if (!offset) return undefined;
  return FixedOffsetZone.parseSpecifier(`UTC${offset[1] ?? '+0'}:${offset[2] ?? '00'}`);
}

export function parseTimeZone(name: string): string {
  if (zoneNamed(name)) return name;
  throw new InputError(`${quote(name)} is not a time zone. Write one like ${EXAMPLES}.`);
}

/** What in a header or a format names a zone, as in `Time (EST)` or `placed_at_local`. */
export function zoneInLabel(label: string): string | undefined {
  const words = label.replace(/([a-z])([A-Z])/g, '$1 $2').split(/[^a-z]+/i);
  return (
    ZONE_NAME.exec(label)?.[0] ??
    words.find((word) => ZONE_WORD.test(word)) ??
    notesOf(label).find((note) => !NOT_A_ZONE.test(note))
  );
}

/** Such as `Time zone: Europe/Malta`, `All times are local` or `November (UTC+2)`. */
export function zoneInTitles(titles: readonly string[]): string | undefined {
  for (const title of titles) {
    const said = /(?:time ?zone|\btz\b)[\s:=]+(\S.*)/i.exec(title)?.[1].trim();
    const ofTimes = said ?? /\b(?:times|timestamps|dates)\b(.*)/i.exec(title)?.[1];
    // When the report was made says nothing of its rows.
    if (!ofTimes && /generated|exported|printed|created|\brun\b/i.test(title)) continue;
    const words = (ofTimes ?? title).match(/(?:UTC|GMT) ?[+-][\d:]+|[\w/-]+/g) ?? [];
    const zone =
      words.find((word) => /^[a-z]+\/|^(?:UTC|GMT) ?[+-]/i.test(word) && zoneNamed(word)) ??
      words.find((word) => ZONE_WORD.test(word) && (ofTimes || /^[A-Z]{3,4}$/.test(word))) ??
      said ??
      /\b[A-Z][a-z]+ [Tt]ime\b/.exec(ofTimes ?? '')?.[0];
    if (zone) return zone;
  }
  return undefined;
}

/**
 * Turns what a zone's clocks showed into UTC. Both are milliseconds since 1970.
 * @param usersZone Stands in for a name that is not known.
 */
export function toUtc(wallClock: number, zone: string, usersZone = ''): number {
  return wallClock - offsetAt(wallClock - (wallClock % QUARTER_HOUR), zone, usersZone) * MINUTE;
}

const offsetAt = remembered((wallClock: number, name: string, usersZone: string): number => {
  const shown = DateTime.fromMillis(wallClock, { zone: 'utc' });
  const clock = shown.toFormat('yyyy-MM-dd HH:mm');
  const timesIn = (zone: Zone | string): DateTime[] =>
    shown
      .setZone(zone, { keepLocalTime: true })
      .getPossibleOffsets()
      .filter(({ hour, minute }) => hour === shown.hour && minute === shown.minute);
  const named = zoneNamed(name);
  // People write EST all year round and mean New York, so it is read only while it is in force.
  for (const { zone, locale } of named ? [] : REGIONS) {
    const time = timesIn(zone).find(
      (each) => each.setLocale(locale).offsetNameShort === name.toUpperCase(),
    );
    if (time) return time.offset;
  }
  const zone = named ?? (usersZone && zoneNamed(usersZone));
  if (!zone) {
    throw new InputError(
      `${quote(name)} does not name one time zone at ${clock}. ` +
        `Name the zone with --time-zone, such as ${EXAMPLES}.`,
    );
  }
  const times = timesIn(zone);
  if (times.length === 1) return times[0].offset;
  throw new InputError(
    `the clocks of ${zone.name} change at ${clock}, and show it twice or never. ` +
      'Export the times in UTC or with their offsets.',
  );
});
