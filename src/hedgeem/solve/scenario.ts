import { InputError } from '../../core/errors.js';
import type { Flags } from '../../settings/settings.js';
import type { ScenarioSource } from '../../settings/source.js';
import { DEFAULT_PRICING } from '../rules/pricing.js';
import { readScenario, type Scenario } from '../settings/scenario.js';

/** @param eachStage If so, a stage that the strategy sits out keeps the margin that was given. */
export function scenarioToSolve(source: ScenarioSource, flags: Flags, eachStage = false): Scenario {
  return readScenario(source, flags, ({ targetRtp }) => {
    if ('--margin' in flags && targetRtp !== 'from-margin' && !eachStage) {
      throw new InputError(
        'solve finds the margin. Leave it out, or aim at 100% less it with --target from-margin.',
        '--margin',
      );
    }
    // The margin is what is sought, so it does not follow the target.
    return DEFAULT_PRICING;
  });
}
