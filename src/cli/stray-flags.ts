// Flags that a user may well try, and that this command lacks. Each is refused with what to do.
import { type Command, Option } from 'commander';
import { InputError } from '../core/errors.js';
import { flagName, type Settings } from '../settings/setting.js';

/** Flags that mean much the same in different commands. */
const ALIKE = [
  ['--out', '--write'],
  ['--rounds', '--deals', '--max-rounds'],
];

const kebab = (key: string): string =>
  key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** @param settings All that a scenario may hold, whether or not this command takes them. */
export function refuseStrayFlags(command: Command, settings: Settings): void {
  const offered = new Set(command.options.map(({ long }) => long));
  const ofSettings = Object.entries(settings).map(([key, setting]) => [
    flagName(setting),
    ...[key, ...(setting.aliases ?? [])].flatMap((name) => [`--${name}`, `--${kebab(name)}`]),
  ]);
  const advice = new Map<string, string>();
  for (const names of [...ofSettings, ...ALIKE]) {
    const right = names.find((name) => offered.has(name));
    if (!right && ALIKE.includes(names)) continue;
    const why = right ? `here that flag is ${right}.` : 'this command would not use it.';
    for (const name of names) if (!offered.has(name)) advice.set(name, why);
  }
  for (const [name, why] of advice) {
    const refuse = (): never => {
      throw new InputError(why, name);
    };
    command
      .addOption(new Option(`${name} [value]`).hideHelp())
      .on(`option:${name.slice(2)}`, refuse);
  }
}
