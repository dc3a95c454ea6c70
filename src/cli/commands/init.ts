import { existsSync, readFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { InputError } from '../../core/errors.js';
import { packagePath } from '../../core/package.js';
import { writeFile } from '../../files/write.js';
import { paragraph, unbroken } from '../../render/blocks.js';
import { switchOption } from '../../settings/options.js';
import { declareCommand } from '../command.js';
import { JSON_FLAG } from '../flags.js';
import { claimFile } from '../outputs.js';
import { shellWord } from '../resume-command.js';

const SCHEMA = 'dist/scenario.schema.json';

/** A project's own copy of the package is named by a relative path, which holds on every machine. */
function schemaAddress(scenario: string): string {
  const inProject = `node_modules/hedgeem-rtp/${SCHEMA}`;
  if (!existsSync(inProject)) return pathToFileURL(packagePath(SCHEMA)).href;
  return relative(dirname(scenario), inProject).replaceAll('\\', '/');
}

export const define = declareCommand({
  description: 'Write a scenario with every setting explained, ready to edit and run.',
  arguments: { '[file]': 'where to write it (default: "scenario.yaml")' },
  options: { force: switchOption('--force', 'replace the file if it exists'), json: JSON_FLAG },
  examples: ['init my-game.yaml'],
  async run({ args: [file = 'scenario.yaml'], options }) {
    if (/\.json$/i.test(file)) {
      throw new InputError('JSON cannot hold comments. Give a name that ends in .yaml.', file);
    }
    if (existsSync(file) && !options.force) {
      throw new InputError('it exists already. Choose another name, or add --force.', file);
    }
    await claimFile(file, 'init');
    const starter = readFileSync(packagePath('scenarios', 'starter.yaml'), 'utf8');
    await writeFile(file, `# yaml-language-server: $schema=${schemaAddress(file)}\n${starter}`);
    const advice = `Wrote ${file}. See what it returns with: hedgeem-rtp rtp ${shellWord(file)}`;
    return { result: { file }, view: () => paragraph(unbroken(advice)) };
  },
});
