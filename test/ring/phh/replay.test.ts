import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { replayFiles } from '../../../dist/ring/phh/replay.js';
import { replayParts } from '../../../dist/ring/phh/view.js';
import { verdictOf } from '../../../dist/stats/checks.js';
import { scratch } from '../../support/cli.js';
import { DEALT, NO_RAKE, phh, phhs, replayed, WALK } from './support.js';

const replay = (content) => replayed(join(scratch({ 'a.phh': content }), 'a.phh'));

describe('a file', () => {
  test.each([
    ['a byte order mark and CRLF', `\ufeff${phh(WALK).replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${phh(WALK)}`, 'utf16le')],
    ['a name in Windows-1252', Buffer.from(`${phh(WALK)}author = 'Zoë'\n`, 'latin1')],
    [
      'fields that are not used',
      `${phh(WALK)}hand = 9007199254740993\ntime = 08:13:40\n[_notes]\na = 1\n`,
    ],
    ['no-break spaces', phh(WALK).replaceAll(' ', '\u00a0')],
    ['its variant in lower case', phh({ ...WALK, variant: 'nt' })],
    ['a heading', phhs(WALK)],
  ])('with %s reads like a clean one', (_, content) => {
    expect(replay(content)).toMatchObject({ hands: [{ hand: 1, status: 'match' }], errors: [] });
  });

  test.each([
    ['', 'a.phh: not a PHH hand history'],
    ['PokerStars Hand #1: Hold em No Limit', 'a.phh:1: not a PHH hand history, which is TOML'],
    ['[tool]\nname = "x"', 'a.phh: not a PHH hand history'],
    [`a = ${'['.repeat(100)}${']'.repeat(100)}`, 'a.phh:1: not a PHH hand history'],
    [phh(WALK) + phhs(WALK), 'its first hand needs a heading'],
    [`${phhs(WALK)}[[more]]\n${phh(WALK)}`, 'under "more" would go unread'],
    [`${phhs(WALK)}[1.2]\n${phh(WALK)}`, 'under "1" would go unread'],
    [`${phh(WALK)}[notes]\nwinnings = [9, 9, 9]`, 'under "notes" would go unread'],
  ])('that is not PHH is refused: %#', (content, message) => {
    expect(replay(content)).toMatchObject({
      hands: [],
      errors: [expect.stringContaining(message)],
    });
  });

  test.each([
    [{ variant: 'PO' }, 'variant "PO" is pot-limit Omaha'],
    [{ variant: 'constructor' }, 'variant "constructor" is not a PHH variant'],
    [{ min_bet: undefined }, 'min_bet is missing'],
    [{ min_bet: 0 }, 'min_bet has 0 where it needs a number above 0'],
    [{ antes: [0, 0] }, 'antes needs an entry for each of 3 players, not 2'],
    [{ antes: 0 }, 'antes must be a list'],
    [{ antes: [0, '5', 0] }, 'antes has "5" where it needs a number from 0'],
    [{ starting_stacks: [100] }, 'a hand has 2 to 10 starting_stacks, not 1'],
    [{ starting_stacks: [100, Number.NaN, 100] }, 'starting_stacks has NaN'],
    [{ starting_stacks: [100, 1e15, 100] }, '1000000000000000 is past the limit'],
    [{ starting_stacks: [100, 1 / 3, 100] }, 'more than the limit of 8 decimals'],
    [{ finishing_stacks: [300, -1, 1] }, 'finishing_stacks has -1'],
    [{ winnings: [1, 2] }, 'winnings needs an entry for each of 3 players'],
    [{ finishingStack: [0, 0, 300] }, 'Write finishing_stacks'],
    [{ ante_trimming_status: 'true' }, 'must be true or false'],
    [{ actions: [...DEALT, 7] }, 'action 3: must be text'],
    [{ actions: [...DEALT, 'p3 raises 6'] }, 'action 3 "p3 raises 6": not a PHH action'],
    [{ actions: [...DEALT, 'p3 cbr inf'] }, 'not a PHH action'],
    [{ actions: ['d dh p1 AsXx'] }, '"Xx" is not a card'],
  ])('with %j names the hand, and the others still run', (fields, message) => {
    const { hands, errors } = replay(phhs(WALK, { ...WALK, ...fields }, WALK));
    expect(hands.map(({ hand, status }) => `${hand} ${status}`)).toEqual(['1 match', '3 match']);
    expect(errors).toEqual([expect.stringMatching(/a\.phh, hand 2: /)]);
    expect(errors[0]).toContain(message);
  });
});

describe('a file that is parsed in batches', () => {
  const HANDS = 400;
  const long = (fields = '') =>
    Array.from(
      { length: HANDS },
      (_, hand) => `[${hand + 1}]\n${phh(WALK)}${fields}#${'x'.repeat(2000)}\n`,
    ).join('');
  const whole = { counts: { match: HANDS }, errors: [] };

  test.each([
    ['nothing else', ''],
    ['headings inside a string', `_note = '''\n${'[7]\n'.repeat(200)}'''\n`],
    ['headings inside a list', '_pots = [\n[7]\n]\n'],
    ['a whole hand inside a string', `_note = """\\"""\n[7]\n${phh(WALK)}""""\n`],
    ['quotes that open no string', `a = "'''" # """\nb = '"""'\n`],
  ])('gives each hand once, in order, with %s', (_, fields) => {
    const result = replay(long(fields));
    expect(result).toMatchObject(whole);
    expect(result.hands.every(({ hand }, place) => hand === place + 1)).toBe(true);
  });

  test('may end with notes on its first hand', () => {
    expect(replay(`${long()}[1._notes]\na = 1\n`)).toMatchObject(whole);
  });

  test('names the line of a fault that is far down it', () => {
    const line = long().split('\n').length;
    expect(replay(`${long()}oops\n`).errors).toEqual([expect.stringContaining(`a.phh:${line}: `)]);
  });

  test.each([
    ['near', phhs(WALK)],
    ['far', long()],
  ])('is refused when a heading comes twice, %s', (_, first) => {
    expect(replay(first + phhs(WALK)).errors).toEqual([expect.stringContaining('were joined')]);
  });

  test('may head its hands with names in quotes', () => {
    expect(
      replay(
        long()
          .repeat(2)
          .replace(/^\[\d+\]/gm, (_, at) => `["t.${at}"]`),
      ),
    ).toMatchObject({
      counts: { match: 2 * HANDS },
      errors: [],
    });
  });

  const shows = (count) => ({ ...WALK, actions: [...WALK.actions, ...Array(count).fill('p2 sm')] });

  test('may hold a hand of just under 1 MB', () => {
    const content = phhs(WALK, shows(116_000), WALK);
    expect(content.length).toBeGreaterThan(0.99 * 2 ** 20);
    expect(replay(content)).toMatchObject({ counts: { match: 3 }, errors: [] });
  });

  test.each([
    ['on one line', phh(shows(130_000))],
    ['on many lines', phh(shows(130_000)).replaceAll(', ', ',\n')],
    ['in a string', `_note = '''${'x\n'.repeat(600_000)}'''\n${phh(WALK)}`],
  ])('is read no further than a longer hand, %s', (_, hand) => {
    const line = long().split('\n').length;
    expect(replay(`${long()}[401]\n${hand}`)).toMatchObject({
      counts: { match: HANDS },
      errors: [expect.stringMatching(`a.phh:${line}: the hand .* limit of 1 MB`)],
    });
  });

  test('is told that it is not TOML, however long it is', () => {
    const { errors } = replay('PokerStars Hand #1: Hold em No Limit\n'.repeat(50_000));
    expect(errors).toEqual([expect.stringContaining('a.phh:1: not a PHH hand history')]);
  });

  test('is refused when its first hand has no heading', () => {
    const content = `${phh(WALK)}[_notes]\n#${'x'.repeat(2 ** 19)}\n[_more]\n${long()}`;
    expect(replay(content).errors).toEqual([expect.stringContaining('needs a heading')]);
  });
});

test('a fault past the last JUnit case still fails the report', () => {
  const wrong = { ...WALK, finishing_stacks: [100, 100, 100] };
  const folder = scratch({ 'a.phhs': phhs(WALK, WALK, wrong, WALK) });
  expect(
    replayParts(replayFiles([folder], NO_RAKE), 2).map(({ checks }) => verdictOf(checks)),
  ).toEqual(['PASS', 'PASS', 'FAIL']);
});

describe('a folder', () => {
  test('may hold gzipped histories', () => {
    expect(replayed(scratch({ 'a.phhs.gz': gzipSync(phhs(WALK, WALK)) })).counts.match).toBe(2);
  });

  test('gives its hand histories at any depth, in natural order, each once', () => {
    const hand = phh(WALK);
    const folder = scratch({ '10.phh': hand, '2.PHH': hand, '._2.phh': '\0', 'notes.txt': '' });
    mkdirSync(join(folder, 'more'));
    writeFileSync(join(folder, 'more', 'x.phhs'), phhs(WALK));
    const { hands, errors } = replayed(folder, join(folder, '10.phh'));
    expect([hands.map(({ file }) => basename(file)), errors]).toEqual([
      ['2.PHH', '10.phh', 'x.phhs'],
      [],
    ]);
  });

  test('is followed through links, and names the files that it does not read', () => {
    const folder = scratch({ 'a.phh': phh(WALK), 'b.phh.txt': phh(WALK) });
    symlinkSync(scratch({ 'c.phh': phh(WALK) }), join(folder, 'linked'));
    symlinkSync('.', join(folder, 'loop'));
    const { hands, unread } = replayed(folder);
    expect(hands.map(({ file }) => basename(file))).toEqual(['a.phh', 'c.phh']);
    expect(unread).toEqual([join(folder, 'b.phh.txt')]);
  });

  test('with none is refused, as is a missing file', () => {
    const folder = scratch();
    expect(replayed(folder, join(folder, 'gone.phh')).errors).toEqual([
      expect.stringContaining('holds no .phh or .phhs file'),
      expect.stringContaining('gone.phh: cannot read it: no such file'),
    ]);
  });
});
