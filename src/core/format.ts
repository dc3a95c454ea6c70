import { Rational } from './rational.js';

/** A measured fraction, such as `97.012%`. */
export function percent(fraction: number, decimals = 3): string {
  return `${points(fraction, decimals)}%`;
}

/** Of things that do happen, which 0.000% would deny. */
export function sharePercent(share: number): string {
  return share > 0 && share < 5e-6 ? '<0.001%' : percent(share);
}

/** A fraction in percentage points, without the sign: `97.012`. */
export function points(fraction: number, decimals = 3): string {
  return Rational.from(fraction).times(100).toFixed(decimals);
}

/** For an interval's ends: rounded outwards, it never reads as narrower than it is. */
export function pointsDown(fraction: number, decimals = 3): string {
  return points(floorAt(fraction, decimals + 2), decimals);
}

export function pointsUp(fraction: number, decimals = 3): string {
  return points(-floorAt(-fraction, decimals + 2), decimals);
}

function floorAt(value: number, decimals: number): number {
  const scale = 10 ** decimals;
  return Number(Rational.from(value).times(scale).floor()) / scale;
}

/** A setting with just the digits that it has, such as `2.5%`. It reads back exactly. */
export function exactPercent(fraction: number): string {
  return `${points(fraction, 12).replace(/\.?0+$/, '')}%`;
}

/** As `exactPercent`, for any other number: `0.025`, and never with an exponent. */
export function exactDecimal(value: number): string {
  return Rational.from(value)
    .toFixed(12)
    .replace(/\.?0+$/, '');
}

/** A figure that may be missing. */
export function percentOrDash(fraction: number | null, decimals = 3): string {
  return fraction === null ? '-' : percent(fraction, decimals);
}

/** A target and its tolerance: `97% ± 0.1%`. */
export function targetBand(band: { targetRtp: number; tolerance: number }): string {
  return `${exactPercent(band.targetRtp)} ± ${exactPercent(band.tolerance)}`;
}

/** `1 in 3.8`, `1 in 12,400`. */
export function oneIn(times: number): string {
  return `1 in ${times < 100 ? times.toFixed(1) : grouped(BigInt(Math.round(times)))}`;
}

/** `2,000,000`. `Intl.NumberFormat` would do it too, but its first use adds 25 ms to `odds`. */
export function grouped(whole: number | bigint): string {
  return String(whole).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** `1 cell`, `2,000 cells`. */
export function counted(count: number | bigint, noun: string, plural = `${noun}s`): string {
  return `${grouped(count)} ${Number(count) === 1 ? noun : plural}`;
}

/** Pence as pounds: `£1,234.50`. */
export function pounds(pence: number | bigint): string {
  const [whole, fraction] = Rational.from(pence).over(100).toFixed(2).split('.');
  return `${pence < 0 ? '-' : ''}£${grouped(BigInt(whole.replace('-', '')))}.${fraction}`;
}
