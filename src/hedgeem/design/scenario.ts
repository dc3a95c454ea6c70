import { fold } from '../../core/text.js';
import type { Entry, Field } from '../../settings/entry.js';
import type { Flags } from '../../settings/settings.js';
import type { ScenarioSource } from '../../settings/source.js';
import { readScenario, type Scenario } from '../settings/scenario.js';
import { DESIGN_DEFAULTS } from './brief.js';

/** At any depth, since a sweep and each listed cell may name one too. */
function withoutPayTable(fields: readonly Field[]): Field[] {
  const within = (entry: Entry): Entry => {
    if (entry.kind === 'list') return { ...entry, items: entry.items.map(within) };
    return entry.kind === 'map' ? { ...entry, fields: withoutPayTable(entry.fields) } : entry;
  };
  return fields
    .filter(({ key }) => fold(key) !== fold('payTable'))
    .map((field) => ({ ...field, value: within(field.value) }));
}

/** The scenario's pay table is never opened, since it may be the very file that is to be written. */
export function scenarioToDesign(source: ScenarioSource, flags: Flags): Scenario {
  return readScenario(
    { ...source, fields: withoutPayTable(source.fields) },
    flags,
    DESIGN_DEFAULTS,
  );
}
