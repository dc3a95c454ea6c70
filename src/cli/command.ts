// A command is a declaration. This gives it to commander, and runs it with its flags already read.

import { type Command, Option } from 'commander';
import { InputError } from '../core/errors.js';
import { listOf } from '../core/text.js';
import { SETTINGS, type SettingKey } from '../hedgeem/settings/all-settings.js';
import { ODDS_FORMAT } from '../hedgeem/settings/read-pay-table.js';
import {
  HEDGEEM_RUN_SETTINGS,
  type OwnDefaults,
  oddsFormatFlag,
  readScenario,
  type Scenario,
} from '../hedgeem/settings/scenario.js';
import {
  flagName,
  helpOf,
  mapSettings,
  readValue,
  type Setting,
  type Settings,
  type ValuesOf,
} from '../settings/setting.js';
import type { Flags } from '../settings/settings.js';
import { openScenario, type ScenarioSource } from '../settings/source.js';
import type { Claim } from '../stats/checks.js';
import { type Conclusion, conclude, warn } from './conclusion.js';
import { encodingFlag, type Flag, SCENARIO_FLAG } from './flags.js';
import { claimsHelp, examplesHelp } from './help.js';
import { refuseStrayFlags } from './stray-flags.js';

interface Declaration<Options extends Record<string, Flag>> {
  description: string;
  /** What a PASS means, for a command that judges. Where a flag changes it, one for each case. */
  claims?: readonly Claim[];
  /** The help of each, by commander's notation: `<needed>`, `[optional]`, `<several...>`. */
  arguments?: Record<string, string>;
  /** Its own flags, each under its name in camel case. */
  options: Options;
  /** The settings of HedgeEm that it takes as flags. */
  settings?: readonly SettingKey[];
  /** Replaces a setting's usual description. */
  help?: Partial<Record<SettingKey, string>>;
  /** Those of another game, by their heading in `--help`. */
  otherSettings?: Record<string, Settings>;
  /** Printed after the flags. */
  moreHelp?: string;
  examples: readonly string[];
  /** Returns what to print, unless it has printed all that it has to. */
  run(call: Call<ValuesOf<Options>>): Promise<Conclusion | undefined>;
}

/** What the user typed. */
export interface Call<Options> {
  args: string[];
  options: Options & { encoding?: string };
  /** The settings that were given, which override a scenario's. */
  flags: Flags;
  /** Opens a scenario of either game. */
  sourceOf(given?: string): ScenarioSource;
  /** A HedgeEm scenario, or else the default game, under the flags. */
  scenarioOf(given?: string, ownDefaults?: OwnDefaults): Scenario;
}

function ownOption(flag: Flag): Option {
  const option = new Option(flag.flag, helpOf(flag)).makeOptionMandatory(Boolean(flag.required));
  if (flag.env) option.env(flag.env);
  if (flag.conflicts) option.conflicts(flag.conflicts);
  if (flag.heading) option.helpGroup(flag.heading);
  if (option.isBoolean()) return option;
  return option.argParser((text, earlier) => {
    const value = readValue(flag, text, flagName(flag));
    return flag.takesList ? [earlier ?? [], value].flat() : value;
  });
}

/** `--stake 2,500` is a sweep, as `--stake 25,100` must be, but its user may have meant 2500. */
function warnOfThousands(flag: string, text: string): void {
  if (!/^[1-9]\d{0,2}(,[1-9]\d\d)+p?$/.test(text)) return;
  const parts = text.split(',');
  warn(
    `${flag} ${text} is a sweep of ${listOf(parts, 'and')}. For one value, write ` +
      `${parts.join('')}. To sweep with no warning, write "${parts.join(', ')}".`,
  );
}

/** A setting stays text until its scenario is read, since it may be a sweep. */
function addSetting(
  command: Command,
  heading: string,
  setting: Setting,
  flags: Record<string, string>,
  help = helpOf(setting),
): void {
  const option = new Option(setting.flag, help).helpGroup(heading);
  // Commander would take --no-flop-no-drop for the opposite of a --flop-no-drop.
  option.negate = false;
  const canSweep = !Object.values<Setting>(HEDGEEM_RUN_SETTINGS).includes(setting);
  command.addOption(option).on(`option:${option.name()}`, (text: string) => {
    flags[flagName(setting)] = text;
    if (canSweep) warnOfThousands(flagName(setting), text);
  });
}

function valuesOf(options: Record<string, Flag>, given: Record<string, unknown>) {
  return mapSettings(options, (flag, key) => {
    if (flag.needs && key in given && !(flag.needs in given)) {
      throw new InputError(
        `it applies only with ${flagName(options[flag.needs])}.`,
        flagName(flag),
      );
    }
    return given[key] ?? flag.default;
  });
}

/** Where a scenario is the argument, `--scenario` may name it instead, as it does elsewhere. */
function scenarioArgument([given]: string[], flagged?: string): string[] {
  if (given !== undefined && flagged !== undefined) {
    throw new InputError('a scenario is named already. Give one.', '--scenario');
  }
  return [given ?? flagged ?? []].flat();
}

/** @returns What fills in the command that the program has named. */
export function declareCommand<Options extends Record<string, Flag>>(
  declared: Declaration<Options>,
): (command: Command) => void {
  const {
    options,
    settings = [],
    help = {},
    otherSettings = {},
    moreHelp,
    examples,
    claims,
  } = declared;
  // A command that checks a table or a log has these flags already, for that file.
  const hasEncoding = settings.length > 0 && !('encoding' in options);
  const hasOddsFormat = settings.includes('payTable') && !('oddsFormat' in options);
  const takesScenario = '[scenario]' in (declared.arguments ?? {});
  const own: Record<string, Flag> = {
    ...options,
    ...(takesScenario && { scenario: { ...SCENARIO_FLAG, help: 'the same as the argument' } }),
    ...(hasEncoding && { encoding: encodingFlag('the scenario') }),
    ...(hasOddsFormat && { oddsFormat: ODDS_FORMAT }),
  };
  return (command) => {
    const flags: Record<string, string> = {};
    command.description(declared.description);
    for (const [name, about] of Object.entries(declared.arguments ?? {}))
      command.argument(name, about);
    const addOwn = (isLast: boolean): void => {
      for (const flag of Object.values(own))
        if (Boolean(flag.isLast) === isLast) command.addOption(ownOption(flag));
    };
    addOwn(false);
    for (const key of settings) {
      addSetting(command, 'Settings (these override a scenario):', SETTINGS[key], flags, help[key]);
    }
    for (const [heading, others] of Object.entries(otherSettings)) {
      for (const setting of Object.values(others)) addSetting(command, heading, setting, flags);
    }
    addOwn(true);
    refuseStrayFlags(command, settings.length > 0 ? SETTINGS : {});
    if (claims) command.addHelpText('after', () => claimsHelp(claims));
    command.addHelpText('after', `${moreHelp ? `${moreHelp}\n` : ''}${examplesHelp(examples)}`);
    command.action(async () => {
      const given = command.opts();
      if (given.junit !== undefined || given.markdown !== undefined) {
        await (await import('./ci-files.js')).claimCiFiles(given);
      }
      if (settings.length > 0)
        Object.assign(flags, oddsFormatFlag(given.oddsFormat, own.oddsFormat !== ODDS_FORMAT));
      const sourceOf = (name?: string) =>
        openScenario(name, hasEncoding ? given.encoding : undefined);
      const conclusion = await declared.run({
        args: takesScenario ? scenarioArgument(command.args, given.scenario) : command.args,
        options: valuesOf(own, given) as ValuesOf<Options>,
        flags,
        sourceOf,
        scenarioOf: (name, ownDefaults) => readScenario(sourceOf(name), flags, ownDefaults),
      });
      if (conclusion) await conclude(given, conclusion);
    });
  };
}
