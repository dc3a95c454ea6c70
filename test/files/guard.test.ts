import { linkSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { beforeEach, expect, it } from 'vitest';
import { guardFiles } from '../../dist/cli/guard.js';
import { noteOutput } from '../../dist/files/guard.js';
import { readTextFile } from '../../dist/files/text-file.js';
import { writeFile } from '../../dist/files/write.js';
import { scratch } from '../support/cli.js';

let root;
beforeEach(() => {
  root = scratch({ input: 'evidence' });
  mkdirSync(`${root}/cert/inner`, { recursive: true });
  writeFileSync(`${root}/cert/certificate.json`, '{"files":{"summary.csv":""}}');
  writeFileSync(`${root}/cert/summary.csv`, 'certified');
  symlinkSync('input', `${root}/soft`);
  linkSync(`${root}/input`, `${root}/hard`);
  symlinkSync('cert/inner', `${root}/deep`);
  symlinkSync('cert/summary.csv', `${root}/certified`);
  symlinkSync('new/log', `${root}/dangling`);
  return guardFiles();
});

it.each(['input', 'soft', 'hard', 'cert/../input', 'absent/../input', 'deep/../../input'])(
  'no writer replaces an input, by the name %s',
  async (name) => {
    readTextFile(`${root}/input`, 100);
    await expect(writeFile(`${root}/${name}`, '')).rejects.toThrow('would replace the input');
    expect(readFileSync(`${root}/input`, 'utf8')).toBe('evidence');
  },
);

it('a claim does not cover a file that is read after it', async () => {
  noteOutput({ path: `${root}/hard` });
  readTextFile(`${root}/input`, 100);
  await expect(writeFile(`${root}/hard`, '')).rejects.toThrow('would replace the input');
});

it.each(['new/log', 'new/../new/log', 'dangling', 'deep/../../new/log', 'new', 'new/log/more'])(
  'an output that does not exist yet clashes with %s',
  (name) => {
    noteOutput({ path: `${root}/new/log`, flag: '--log' });
    expect(() => noteOutput({ path: `${root}/${name}` })).toThrow('which --log writes');
  },
);

it.each(['cert/summary.csv', 'certified', 'deep/../certificate.json', 'cert/certificate.sig'])(
  '%s is part of a certificate',
  async (name) => {
    await expect(writeFile(`${root}/${name}`, '')).rejects.toThrow('is part of a certificate');
  },
);

it('lets through a device, a file beside a certificate, and a second write', async () => {
  for (const flag of ['--log', '--junit']) noteOutput({ path: '/dev/null', flag });
  for (const text of ['first', 'second']) await writeFile(`${root}/cert/notes.txt`, text);
  expect(readFileSync(`${root}/cert/notes.txt`, 'utf8')).toBe('second');
});
