import { generateKeyPairSync } from 'node:crypto';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import {
  readIssueDate,
  readParticular,
  requireCertifiable,
} from '../../dist/certificate/requirements.js';
import { readPrivateKey, readPublicKey, signerOf } from '../../dist/certificate/signing.js';
import { readScenario } from '../../dist/hedgeem/settings/scenario.js';
import { inFont } from '../../dist/render/pdf/font.js';
import { openScenario } from '../../dist/settings/source.js';
import { scratch } from '../support/cli.js';

describe('keys', () => {
  const { privateKey, publicKey } = generateKeyPairSync('ed25519');
  const pemOf = (key, more) =>
    key.export({ format: 'pem', type: key.type === 'public' ? 'spki' : 'pkcs8', ...more });
  const file = (content) => join(scratch({ 'key.pem': content }), 'key.pem');
  const [secret, secretLine] = [pemOf(privateKey), pemOf(privateKey).split('\n')[1]];
  const encrypted = pemOf(privateKey, { cipher: 'aes-256-cbc', passphrase: 'open' });

  it.each([
    ['as Notepad saves it', Buffer.from(`\ufeff${secret.replaceAll('\n', '\r\n')}`, 'utf16le')],
    ['indented by a mail program', `\n${secret.replace(/^/gm, '   ')}`],
    ['encrypted', encrypted],
  ])('are read %s', (_, content) => {
    expect(signerOf(readPrivateKey(file(content), 'open'))).toEqual(signerOf(publicKey));
  });

  it.each([
    [/HEDGEEM_RTP_KEY_PASSPHRASE/, () => readPrivateKey(file(encrypted))],
    [/not a private key/, () => readPrivateKey(file(pemOf(publicKey)))],
    [/not a private key/, () => readPrivateKey(file(secret.replace('END', '')))],
    [/not a key in PEM/, () => readPrivateKey(file(secretLine))],
    [/name of a file/, () => readPrivateKey(secret)],
    [/it is a private key/, () => readPublicKey(file(secret))],
    [/ED448 key/, () => readPrivateKey(file(pemOf(generateKeyPairSync('ed448').privateKey)))],
  ])('are refused with %s, and never quoted', (message, read) => {
    expect(read).toThrow(message);
    expect(read).not.toThrow(secretLine);
  });
});

describe('a scenario is not certified', () => {
  const stated = { houseMargin: '3%', rounding: 'none', targetRtp: '97%' };
  const check = (keys) => () => requireCertifiable(readScenario(openScenario(keys)), []);

  it.each(Object.keys(stated))('if any one cell leaves %s to its default', (key) => {
    expect(check(stated)).not.toThrow();
    expect(check({ cells: [stated, { ...stated, [key]: undefined }] })).toThrow(`State ${key} for`);
  });

  it('past its limits, or with text that JSON cannot sign', () => {
    expect(check({ cells: new Array(101).fill(stated) })).toThrow(/limit of 100/);
    const margins = Array.from({ length: 51 }, (_, at) => `${at / 10}%`);
    const sweep = { ...stated, houseMargin: undefined, sweep: { houseMargin: margins } };
    expect(check(sweep)).not.toThrow();
    expect(check({ ...sweep, strategy: 'favourite' })).toThrow(/51 cells need 102 PAR sheets/);
    const cells = [{ payTable: new Array(40_001) }];
    expect(() => requireCertifiable({ unstated: [], cells }, [])).toThrow(/limit of 40,000/);
    expect(check({ ...stated, seed: '\ud800' })).toThrow(/half of a Unicode character/);
  });
});

describe('text for the PDF', () => {
  it('keeps accents, Greek and Cyrillic as given', () => {
    const text = 'Socie\u0301té Łódź Việt Ωμέγα «Ёлка» Ґїє № 5 — €';
    expect(readParticular(text)).toBe(text);
    expect(inFont(text)).toBe(text.normalize());
  });

  it.each(['株式会社', 'two\nlines', 'right\u202eleft', 'x'.repeat(201)])(
    'is refused as an issuer if it cannot be printed as given: %#',
    (text) => expect(() => readParticular(text)).toThrow(/cannot print|past the limit/),
  );

  it('spells out in a seed what the font lacks', () => {
    expect(inFont('a😀\u001b')).toBe('a\\u{1f600}\\u{1b}');
  });
});

it('SOURCE_DATE_EPOCH is whole seconds, from 0', () => {
  expect([readIssueDate('0'), readIssueDate('')]).toEqual([new Date(0), undefined]);
  for (const text of ['-1', '1.5', 'today', '1800000000000']) {
    expect(() => readIssueDate(text)).toThrow(/^SOURCE_DATE_EPOCH/);
  }
});
