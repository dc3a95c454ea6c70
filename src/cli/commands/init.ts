import { existsSync, readFileSync } from 'node:fs';
import { InputError } from '../../core/errors.js';
import { packagePath } from '../../core/package.js';
import { writeFile } from '../../files/write.js';
import { paragraph, unbroken } from '../../render/blocks.js';
import { switchOption } from '../../settings/options.js';
import { declareCommand } from '../command.js';
import { JSON_FLAG } from '../flags.js';
import { claimFile } from '../outputs.js';
import { shellWord } from '../resume-command.js';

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
    await writeFile(file, readFileSync(packagePath('scenarios', 'starter.yaml')));
    const advice = `Wrote ${file}. Run it with: hedgeem-rtp simulate ${shellWord(file)}`;
    return { result: { file }, view: () => paragraph(unbroken(advice)) };
  },
});
