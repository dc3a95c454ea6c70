// The manual is read from the installed package too, so its links must lead to what is packed.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './support/cli.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const prose = (path) => read(path).replace(/^```.*?^```/gms, '');
const PACKED = ['README.md', 'LICENSE', ...JSON.parse(read('package.json')).files];
const DOCS = readdirSync(join(ROOT, 'docs')).flatMap((name) =>
  name.endsWith('.md') ? `docs/${name}` : [],
);

/** As GitHub makes them. */
const anchorsOf = (page) =>
  [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

function isSound(page, link) {
  const [path, anchor] = link.split('#');
  const target = path ? posix.join(posix.dirname(page), path) : page;
  const isPacked = PACKED.some((entry) => `${target}/`.startsWith(`${entry}/`));
  return (
    isPacked && existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor))
  );
}

test.each(['README.md', 'CHANGELOG.md', 'CONTRIBUTING.md', ...DOCS])(
  'every link in %s leads to a packed file and heading',
  (page) => {
    const links = [...prose(page).matchAll(/\]\((?!https:)([^)]+)\)/g)].map(([, link]) => link);
    expect(links.filter((link) => !isSound(page, link))).toEqual([]);
  },
);

test.each(['missing.md', '../src/index.ts', 'method.md#no-such-heading'])(
  '%s is no sound link',
  (link) => {
    expect(isSound('docs/guide.md', link)).toBe(false);
  },
);

test('the README lists every page', () => {
  expect(DOCS.filter((page) => !read('README.md').includes(`](${page})`))).toEqual([]);
});
