import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const PERMISSIVE =
  /^(?:MIT|MIT-0|ISC|0BSD|BSD-[23]-Clause|Apache-2\.0|BlueOak-1\.0\.0|Unlicense|CC0-1\.0|Zlib)$/;
const textOf = (path) => readFileSync(new URL(`../${path}`, import.meta.url), 'utf8');

/** Of an SPDX expression: one choice must be permissive in all its parts. */
const isPermissive = (expression) =>
  expression
    .replace(/^\(([^()]*)\)$/, '$1')
    .split(' OR ')
    .some((choice) => choice.split(' AND ').every((id) => PERMISSIVE.test(id)));

test('every package that is installed with the product has a permissive licence', () => {
  const { packages } = JSON.parse(textOf('package-lock.json'));
  const shipped = Object.entries(packages).filter(([, { dev }]) => !dev);
  expect(shipped.length).toBeGreaterThan(50);
  // The lock leaves out a licence that is stated in npm's older form.
  const inOlderForm = (path) => JSON.parse(textOf(`${path}/package.json`)).licenses?.[0].type ?? '';
  const licences = shipped.map(([path, { license }]) => [path, license ?? inOlderForm(path)]);
  expect(licences.filter(([, licence]) => !isPermissive(licence))).toEqual([]);
});

test.each(['LGPL-2.1+', 'GPL-3.0-only', 'MPL-2.0', '(MIT AND GPL-2.0)', 'UNLICENSED', ''])(
  '"%s" is not taken for permissive',
  (licence) => expect(isPermissive(licence)).toBe(false),
);
