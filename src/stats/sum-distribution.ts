// The distribution of a sum of many independent draws, from its characteristic function. The normal
// law will not do for payouts: one win at 700 can outweigh a thousand rounds.
// Davies (1973), "Numerical inversion of a characteristic function", Biometrika 60, gives the series.

/** A value that one draw takes, and how often. */
export interface WeightedValue {
  value: number;
  chance: number;
}

export const meanOf = (outcomes: readonly WeightedValue[], of: (value: number) => number): number =>
  outcomes.reduce((sum, { value, chance }) => sum + chance * of(value), 0);

/**
 * Normal noise added to the sum, in its standard deviations. Without it, the series would never end
 * for a sum that moves in steps.
 */
const BLUR = 0.02;
const NEGLIGIBLE = 1e-6;
/** With so few values the sum may move in steps, and the series' terms then fade and come back. */
const FEW_VALUES = 12;
const HALVINGS = 24;

export interface SumDistribution {
  chanceBelow(sum: number): number;
  quantile(chance: number): number;
}

/** @param outcomes They have a mean of 0, and are not all 0. */
export function sumDistribution(
  outcomes: readonly WeightedValue[],
  draws: number,
): SumDistribution {
  const deviation = Math.sqrt(draws * meanOf(outcomes, (value) => value * value));
  // Here a sum is measured in its standard deviations. It all but never lies further out than this.
  const reach = 7 + (3 * Math.max(...outcomes.map(({ value }) => Math.abs(value)))) / deviation;
  const step = Math.PI / reach;

  const terms: { t: number; weight: number; phase: number }[] = [];
  const blurred = (t: number): number => Math.exp(-((BLUR * t) ** 2) / 2);
  for (let t = step / 2; blurred(t) > NEGLIGIBLE; t += step) {
    let [real, imaginary] = [0, 0];
    for (const { value, chance } of outcomes) {
      real += chance * Math.cos((t * value) / deviation);
      imaginary += chance * Math.sin((t * value) / deviation);
    }
    const size = Math.hypot(real, imaginary) ** draws * blurred(t);
    if (size < NEGLIGIBLE && outcomes.length > FEW_VALUES) break;
    if (size >= NEGLIGIBLE)
      terms.push({ t, weight: size / (reach * t), phase: draws * Math.atan2(imaginary, real) });
  }
  const below = (x: number): number =>
    terms.reduce((sum, { t, weight, phase }) => sum - weight * Math.sin(phase - t * x), 0.5);

  return {
    chanceBelow(sum) {
      const x = sum / deviation;
      return Math.abs(x) < reach ? Math.min(1, Math.max(0, below(x))) : Number(x > 0);
    },
    quantile(chance) {
      let x = 0;
      for (let halving = 1; halving <= HALVINGS; halving++) {
        x += (below(x) < chance ? reach : -reach) / 2 ** halving;
      }
      return x * deviation;
    },
  };
}
