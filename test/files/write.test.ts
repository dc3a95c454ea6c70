import { spawnSync } from 'node:child_process';
import { lstatSync, mkdirSync, readdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../dist/core/errors.js';
import { requireWritable, writeFile, writeFiles, writeStream } from '../../dist/files/write.js';
import { contentsOf } from '../runner/folders.js';
import { scratch } from '../support/cli.js';

const onWindows = process.platform === 'win32';
const MODULE = new URL('../../dist/files/write.js', import.meta.url);

function runInShell(folder, limit, code) {
  const script = `import * as files from '${MODULE}'; ${code}`;
  const shell = `${limit}; exec "$0" --input-type=module -e "$1"`;
  return spawnSync('sh', ['-c', shell, process.execPath, script], {
    cwd: folder,
    encoding: 'utf8',
  });
}

describe('writing files', () => {
  it('makes the folder, replaces old files and leaves others alone', async () => {
    const folder = join(scratch(), 'a', 'b');
    await writeFiles(folder, { 'one.csv': 'old', 'notes.txt': 'mine' });
    await writeFiles(folder, { 'one.csv': '£1', 'two.pdf': new Uint8Array([104, 105]) });
    expect(contentsOf(folder)).toEqual({ 'one.csv': '£1', 'two.pdf': 'hi', 'notes.txt': 'mine' });
  });

  it('changes no file when a folder is in the way of one', async () => {
    const folder = scratch();
    writeFileSync(join(folder, 'one.csv'), 'old');
    mkdirSync(join(folder, 'two.csv'));
    const writing = writeFiles(folder, { 'one.csv': 'new', 'two.csv': 'new' });
    await expect(writing).rejects.toThrow('two.csv: cannot write it: it is a folder');
    expect(statSync(join(folder, 'one.csv')).size).toBe(3);
    expect(readdirSync(folder)).toEqual(['one.csv', 'two.csv']);
  });

  it.skipIf(onWindows)('changes no file when the room runs out during the last', () => {
    const folder = scratch();
    writeFileSync(join(folder, 'one.csv'), 'old');
    const code = `await files.writeFiles('.', { 'one.csv': 'new', 'two.csv': 'x'.repeat(9000) })`;
    const { stderr } = runInShell(folder, 'ulimit -f 4', code);
    expect(stderr).toContain('two.csv: cannot write it: the file would pass the size limit');
    expect(contentsOf(folder)).toEqual({ 'one.csv': 'old' });
  });

  it.skipIf(onWindows).each([{}, { summary: 'old' }])(
    'adds nothing to %j when the room runs out',
    (files) => {
      const folder = scratch(files);
      const code = `await files.appendFile('summary', 'x'.repeat(9000))`;
      expect(runInShell(folder, 'ulimit -f 4', code).stderr).toContain('summary: cannot write it');
      expect(contentsOf(folder)).toEqual(files);
    },
  );

  it.skipIf(onWindows)('keeps a link a link, and a private file private', async () => {
    const folder = scratch();
    writeFileSync(join(folder, 'real'), 'old', { mode: 0o600 });
    symlinkSync('real', join(folder, 'link'));
    await writeFile(join(folder, 'link'), 'new');
    expect(contentsOf(folder)).toEqual({ link: 'new', real: 'new' });
    expect(lstatSync(join(folder, 'link')).isSymbolicLink()).toBe(true);
    expect(statSync(join(folder, 'real')).mode & 0o777).toBe(0o600);
  });
});

describe('writing a stream', () => {
  it('joins the chunks', async () => {
    const folder = scratch();
    await writeStream(join(folder, 'log.csv'), ['a,', Buffer.from('b'), '\n']);
    expect(contentsOf(folder)).toEqual({ 'log.csv': 'a,b\n' });
  });

  it('leaves neither file nor new folder when the source fails', async () => {
    const folder = scratch();
    async function* failing() {
      yield 'a';
      throw new InputError('bad row');
    }
    await expect(writeStream(join(folder, 'new', 'log.csv'), failing())).rejects.toThrow(
      /^bad row/,
    );
    expect(readdirSync(folder)).toEqual([]);
  });

  it.skipIf(onWindows)('leaves nothing when it is interrupted, and exits with 130', () => {
    const folder = scratch();
    const code = `await files.writeStream('new/log.csv', (async function* () {
      process.kill(process.pid, 'SIGINT');
      for (;;) yield 'row';
    })())`;
    expect(runInShell(folder, ':', code).status).toBe(130);
    expect(readdirSync(folder)).toEqual([]);
  });
});

describe('checking a path before the work', () => {
  it('leaves nothing behind', async () => {
    const folder = scratch();
    await requireWritable(join(folder, 'a', 'b', 'log.csv'));
    expect(readdirSync(folder)).toEqual([]);
  });

  it.each([
    ['file/log.csv', 'a file of that name is in the way'],
    ['file/deeper/log.csv', 'a part of the path is a file'],
    ['.', 'it is a folder'],
    ['x'.repeat(300), 'the name is too long'],
  ])('refuses %s', async (path, cause) => {
    const folder = scratch();
    writeFileSync(join(folder, 'file'), '');
    const error = await requireWritable(join(folder, path)).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(cause);
  });
});
