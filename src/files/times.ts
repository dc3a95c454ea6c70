import { DateTime } from 'luxon';
import { InputError } from '../core/errors.js';
import { remembered } from '../core/memo.js';
import { quote } from '../core/text.js';
import { notesOf } from './columns.js';
import { digitsValue } from './digits.js';
import type { Fields, LookAhead, RowFormat } from './rows.js';
import { toUtc, zoneInLabel, zoneInTitles } from './zones.js';

export type DateOrder = 'dmy' | 'mdy';
export type TimeColumn = 'time' | 'date' | 'time_zone';

export const DAY_MILLISECONDS = 86_400_000;

/** What the user says of a file's times. */
export interface TimeStyle {
  dateOrder?: DateOrder;
  /** In luxon's tokens, such as `yy-MM-dd HH.mm`. */
  dateFormat?: string;
  timeZone?: string;
}

/** In milliseconds since 1970. A date without a time of day stands for the whole day. */
export interface Moment {
  first: number;
  last: number;
}

/** A time as it is written: what the clock showed, in milliseconds since 1970, and its zone. */
interface Written {
  wallClock: number;
  zone?: string;
  wholeDay?: boolean;
}

const LONGEST_TIME = 120;
const LUXON = { zone: 'utc', locale: 'en-US' };

/** In luxon's tokens, with a space for any punctuation. `yy` takes two digits or four. */
const DAY_FORMATS = ['yyyy M d', 'yyyyMMdd', 'yyyy MMM d', 'd MMM yy', 'MMM d yy'];
const ORDERED_FORMATS = { dmy: 'd M yy', mdy: 'M d yy' };
/** A day, its clock, its zone, and the year that Java and the `date` command print last. */
const PARTS =
  /^(.+?)(?:t|,?\s+(?:at )?)(\d\d?):([0-5]\d)(?::([0-5]\d|60)(?:[.,](\d+))?)?\s*(?:([ap])\.?m\b\.?)?\s*(.*?)( \d{4})?$/i;
const ISO = /^\d{4}-\d\d-\d\d[T ](?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{3})?Z?$/;
const SHORT_DATE = /^(\d\d)-\d\d-(\d\d)$/;
const RUN_TOGETHER = /^((?:19|20)\d{6})t?(\d\d)(\d\d)(\d\d)(z|[+-]\d{4})?$/i;

/** Digits alone that are too few, or too many, for Unix time in this century. */
const BARE_CLOCK = /^(?:\d{1,9}|\d{11,12})(?:[.,]\d+)?$/;
/** A count of days is taken for a date only in this century. */
const CENTURY = { start: Date.UTC(2000, 0, 1), end: Date.UTC(2100, 0, 1) };

/**
 * Any note in a header will do, as it is read as a spelling or a zone, except one such as `(since
 * launch)`. Times can count only from 1970.
 */
export function isTimeNote(note: string): boolean {
  return !/\b(?:since|from|after|elapsed)\b(?!.*(?:1970|epoch))/i.test(note);
}

/** Spreadsheets count days, and so can be a millisecond out. */
export function serialToWallClock(serial: number, from1904 = false): number {
  const firstDay = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  return firstDay + Math.round((serial * DAY_MILLISECONDS) / 1000) * 1000;
}

export function parseDateFormat(format: string): string {
  const sample = DateTime.fromISO('2026-11-13', LUXON);
  try {
    const readBack = DateTime.fromFormat(sample.toFormat(format), format, LUXON);
    if (readBack.hasSame(sample, 'day')) return format;
  } catch {
    // Luxon throws for tokens that contradict each other, which gets the same message.
  }
  throw new InputError(
    `${quote(format)} does not spell a date. Write one like "dd/MM/yyyy HH:mm".`,
  );
}

/** What the other dates of a log show. Each is asked only about a date that leaves it in doubt. */
export interface DateEvidence {
  order(): DateOrder | undefined;
  yearIsLast(): boolean | undefined;
}

export function dateEvidence<Column extends string>(rows: {
  lookAhead: LookAhead<Column | TimeColumn>;
}): DateEvidence {
  const dayOf = (field: string): string => PARTS.exec(tidied(field))?.[1] ?? tidied(field);
  let first: string[] | undefined;
  return {
    order: rows.lookAhead(['time', 'date'], (field) => evidentOrder(dayOf(field))),
    // If just one end of the date changes, as from 01-11-26 to 02-11-26, that end is the day.
    yearIsLast: rows.lookAhead(['time', 'date'], (field) => {
      const ends = SHORT_DATE.exec(dayOf(field))?.slice(1);
      first ??= ends;
      const [start, end] = [0, 1].map((at) => !!ends && ends[at] !== first?.[at]);
      return start === end ? undefined : start;
    }),
  };
}

/** Reads dates and times in the usual spellings. A time that nothing gives a zone is UTC. */
export class TimeReader {
  private readonly dayStart = remembered((day: string) => this.readDay(day));
  private readonly zoneOfColumn = remembered(
    (...labels: string[]) => zoneInLabel(labels.join(' ')) ?? zoneInTitles(this.file.titles ?? []),
  );
  /** What notes such as `Date (mm/dd/yyyy)` and `Time (hhmmss)` say. */
  private noted?: { order?: DateOrder; clock?: string };
  /** The bets of a round share their time. */
  private last = { text: '', written: { wallClock: 0 } as Written };

  constructor(
    private readonly style: TimeStyle = {},
    private readonly evidence?: DateEvidence,
    private readonly file: Pick<RowFormat<string>, 'from1904' | 'titles'> = {},
  ) {}

  /** A time by itself, such as a flag's. */
  read(text: string): Moment {
    const { wallClock, zone, wholeDay } = this.written(text);
    const end = wholeDay ? wallClock + DAY_MILLISECONDS - 1 : wallClock;
    return { first: this.inUtc(wallClock, zone), last: this.inUtc(end, zone) };
  }

  /** A row's time. Its day, its time of day and its zone may have a column each. */
  ofRow(field: Fields<TimeColumn>): number {
    const { header, label } = field;
    const [zoneField, date, time] = [field('time_zone'), field('date'), field('time')];
    this.noted ??= notedSpelling([header('time'), header('date'), label('time'), label('date')]);
    const text = date && time ? this.joined(date, time) : date || time;
    if (text === '') throw new InputError('it is empty.');
    if (text !== this.last.text) this.last = { text, written: this.written(text) };
    const { wallClock, zone } = this.last.written;
    return this.inUtc(
      wallClock,
      zone ||
        zoneField ||
        this.style.timeZone ||
        this.zoneOfColumn(header('time'), header('date'), label('time'), label('date')),
    );
  }

  /** A worksheet gives a date a time of midnight. A whole time needs no date beside it. */
  private joined(date: string, time: string): string {
    const isClock = /^\d\d?:/.test(time);
    const { dateFormat = '' } = this.style;
    if (!isClock && !dateFormat && !BARE_CLOCK.test(time)) return time;
    const day = date.replace(/[T ]00:00:00(?:\.000)?Z?$/, '');
    const both = `${day} ${time}`;
    if (isClock) return both;
    if (!BARE_CLOCK.test(time)) return isInFormat(both, dateFormat) ? both : time;
    // As a number, a time of day has lost the zeros at its start.
    const padded = (pattern: string): string =>
      time.replace(/^\d+/, (digits) => digits.padStart(pattern.length, '0'));
    const usersClock = / (H+mm(?:ss)?S*)/.exec(dateFormat)?.[1];
    if (usersClock) return `${day} ${padded(usersClock.replace(/H+/, 'HH'))}`;
    if (dateFormat && isInFormat(both, dateFormat)) return both;
    if (this.noted?.clock)
      return `${day} ${padded(this.noted.clock).replace(/\d\d(?=\d\d)/g, '$&:')}`;
    const serial = this.asNumber(time)?.wallClock;
    if (serial && Math.abs(serial - this.written(day).wallClock) < 2 * DAY_MILLISECONDS)
      return time;
    throw new InputError(
      `beside a date, ${quote(time)} could be a time of day with no colons, or a count of seconds. ` +
        'If it is a time of day, spell both in a --date-format such as "yyyy-MM-dd HHmmss".',
    );
  }

  private inUtc(wallClock: number, zone = this.style.timeZone): number {
    return zone && zone !== 'Z' ? toUtc(wallClock, zone, this.style.timeZone) : wallClock;
  }

  private written(text: string): Written {
    const { dateFormat } = this.style;
    const written =
      (dateFormat && inFormat(text, dateFormat)) ||
      this.inIso(text) ||
      this.asNumber(tidied(text)) ||
      this.inUsualForm(tidied(text));
    if (written.wallClock >= 0) return written;
    throw new InputError(
      `${quote(text)} is not a date. Write one like 2026-11-01T14:30:00Z, or give its --date-format.`,
    );
  }

  /** Most logs have this form, and the general way takes several times as long. */
  private inIso(text: string): Written | undefined {
    if (!ISO.test(text)) return undefined;
    const two = (start: number): number => digitsValue(text, start, start + 2);
    const milliseconds = text[19] === '.' ? digitsValue(text, 20, 23) : 0;
    const clock = 1000 * (3600 * two(11) + 60 * two(14) + two(17)) + milliseconds;
    return {
      wallClock: this.dayStart(text.slice(0, 10)) + clock,
      zone: text.endsWith('Z') ? 'Z' : undefined,
    };
  }

  /** Unix seconds or milliseconds, or a spreadsheet's count of days. */
  private asNumber(text: string): Written | undefined {
    if (!/^[\d.,]+$/.test(text)) return undefined;
    if (/^20\d\d(?:0\d|1[0-2])[0-3]\d[0-2]\d(?:[0-5]\d)?$/.test(text)) {
      throw new InputError(
        `${quote(text)} could be Unix time, or a date and time run together. ` +
          'If it is a date, say so with a --date-format such as yyyyMMddHHmm.',
      );
    }
    const value = Number(text.replace(',', '.'));
    if (/^\d{9,10}(\.\d+)?$/.test(text)) return { wallClock: Math.round(value * 1000), zone: 'Z' };
    if (/^\d{12,13}$/.test(text)) return { wallClock: value, zone: 'Z' };
    const wallClock = serialToWallClock(value, this.file.from1904);
    return wallClock >= CENTURY.start && wallClock < CENTURY.end ? { wallClock } : undefined;
  }

  /** Luxon is too slow to call for every row, so it reads each day once, and the clock is added. */
  private inUsualForm(text: string): Written {
    const parts = PARTS.exec(text) ?? PARTS.exec(text.replace(RUN_TOGETHER, '$1 $2:$3:$4$5'));
    if (!parts) return { wallClock: this.dayStart(text), wholeDay: true };
    const [, day, hour, minute, second = 0, fraction = '', half = '', zone, year = ''] = parts;
    const seconds = 3600 * hourOfDay(hour, half) + 60 * Number(minute) + Number(second);
    const milliseconds = fraction ? Number(fraction.padEnd(3, '0').slice(0, 3)) : 0;
    return {
      wallClock: this.dayStart(day + year) + 1000 * seconds + milliseconds,
      zone: zone ? bareZone(zone) : undefined,
    };
  }

  /** NaN for a date that does not exist. */
  private readDay(day: string): number {
    const [dmy, mdy] = Object.values(ORDERED_FORMATS).map((format) => dayIn(day, format));
    if ((dmy ?? mdy) === undefined) return dayIn(day, ...DAY_FORMATS) ?? Number.NaN;
    const { dateOrder = this.noted?.order } = this.style;
    // Those who write a short year first do it with hyphens.
    const mayStartWithYear = SHORT_DATE.test(day) && (dayIn(day, 'yy M d') ?? dmy) !== dmy;
    if (!dateOrder && mayStartWithYear && !this.evidence?.yearIsLast()) {
      throw new InputError(
        `in ${quote(day)}, the year could come first or last. ` +
          'Say which with --date-order dmy or mdy, or with a --date-format such as yy-MM-dd.',
      );
    }
    // Only those who put the day first write dates with points.
    const usual = /\d\.\d/.test(day) || dmy === mdy ? 'dmy' : undefined;
    const order = dateOrder ?? this.evidence?.order() ?? evidentOrder(day) ?? usual;
    const start = order && { dmy, mdy }[order];
    if (start !== undefined) return start;
    throw new InputError(
      order
        ? `${quote(day)} does not have the ${order} order of the other dates.`
        : `in ${quote(day)}, either the day or the month could come first. ` +
            'Say which with --date-order dmy or --date-order mdy.',
    );
  }
}

/** ISO 8601 is read beside the user's format, since `--from` and a workbook's dates have it. */
function inFormat(text: string, format: string): Written | undefined {
  const time = DateTime.fromFormatParser(text, formatParser(format), LUXON);
  if (!time.isValid && /^\d{4}-\d\d-\d\d/.test(text)) return undefined;
  const tokens = format.replace(/'[^']*'/g, '');
  const zone = /z/i.test(tokens) ? 'Z' : undefined;
  return { wallClock: inThisCentury(time, text).toMillis(), zone, wholeDay: !/[ht]/i.test(tokens) };
}

function isInFormat(text: string, format: string): boolean {
  return DateTime.fromFormatParser(text, formatParser(format), LUXON).isValid;
}

/** Luxon puts a short year past 60 in the 1900s, when there were no such bets. */
function inThisCentury(time: DateTime, text: string): DateTime {
  return time.year < 2000 && !text.includes(String(time.year)) ? time.plus({ years: 100 }) : time;
}

const formatParser = remembered((format: string) => DateTime.buildFormatParser(format, LUXON));

/** The start of a day in the first of the formats that fits. */
function dayIn(day: string, ...formats: string[]): number | undefined {
  const words = day.replace(
    /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(?:st|nd|rd|th)\b/gi,
    '',
  );
  // Three letters of a month are enough, and `Sept` is no name to luxon.
  const spaced = words
    .replace(/(\d+)|([a-z]{3})[a-z]*/gi, ' $1$2 ')
    .replace(/[-/.,\s]+/g, ' ')
    .trim();
  const time = formats
    .map((format) => DateTime.fromFormatParser(spaced, formatParser(format), LUXON))
    .find(({ isValid }) => isValid);
  return time && inThisCentury(time, day).toMillis();
}

/** The order of day and month, if only one of them gives a real date. */
const evidentOrder = remembered((day: string): DateOrder | undefined => {
  const [dmy, mdy] = Object.values(ORDERED_FORMATS).map((format) => dayIn(day, format));
  if ((dmy === undefined) === (mdy === undefined)) return undefined;
  return dmy === undefined ? 'mdy' : 'dmy';
});

/** @param half `a` or `p`, on a clock of 12 hours. */
function hourOfDay(digits: string, half: string): number {
  const hour = Number(digits);
  if (hour > (half ? 12 : 23)) return Number.NaN;
  return half ? (hour % 12) + (/p/i.test(half) ? 12 : 0) : hour;
}

/** An offset may be followed by its zone's name, as in `GMT+0100 (British Summer Time)`. */
const bareZone = remembered((zone: string) =>
  zone.replace(/(?<=\d|^z)\s*(?:[([].*[)\]]|[a-z]{3,5})$|[()[\]]/gi, ''),
);

function notedSpelling(headers: readonly string[]): { order?: DateOrder; clock?: string } {
  const notes = headers.flatMap(notesOf).join(' ').toLowerCase();
  const [, first] = /\b(d+\W+m+|m+\W+d+)\W+y/.exec(notes) ?? [];
  return {
    order: first ? (first[0] === 'd' ? 'dmy' : 'mdy') : undefined,
    clock: /\bhhmm(?:ss)?\b/.exec(notes)?.[0],
  };
}

function tidied(text: string): string {
  return text.slice(0, LONGEST_TIME).normalize('NFKC').trim();
}
