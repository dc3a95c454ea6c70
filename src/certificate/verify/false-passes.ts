// A certificate's verdicts against its own figures, by only those rules that every release has
// kept. So this needs no rerun, fails no honest certificate of any age, and gives a forger nothing
// for naming another build or an earlier format.
import { type CellResult, wasPlayed } from '../../hedgeem/simulate/cell-result.js';
import { MOST_AGREEMENT_ERROR } from '../../hedgeem/simulate/judgement.js';
import { type Verdict, verdictOf } from '../../stats/checks.js';
import { FEWEST_ROUNDS, judgeInterval } from '../../stats/verdict.js';
import type { Certificate } from '../certificate.js';
import { worstOfVerdicts } from '../jurisdictions/ruling.js';

function mayPass(cell: CellResult): boolean {
  if (!wasPlayed(cell)) return false;
  const { exactRtp, agreement, worstBet, bestBet, lowestReturn, highestReturn } = cell;
  const rtp = { low: exactRtp ?? cell.theoreticalLow, high: exactRtp ?? cell.theoreticalHigh };
  return (
    judgeInterval(rtp, cell) === 'PASS' &&
    Math.abs(agreement.difference) <= agreement.limit &&
    agreement.standardError <= MOST_AGREEMENT_ERROR &&
    cell.roundsPlayed >= FEWEST_ROUNDS &&
    (worstBet?.rtp ?? Infinity) >= (lowestReturn ?? 0) &&
    (bestBet?.rtp ?? 0) <= (highestReturn ?? Infinity)
  );
}

/** Whether a verdict is better than the worst of those that it is made of. */
function flatters(verdict: Verdict, parts: readonly { verdict: Verdict }[]): boolean {
  return worstOfVerdicts([verdict, ...parts.map((part) => part.verdict)]) !== verdict;
}

export function falsePasses(certificate: Certificate): string[] {
  const { verdict, checks, games, cells, strategies, shuffle, rulings, tests, evidence } =
    certificate;
  const ofCells = (list: string, judged: readonly CellResult[] = []) =>
    judged.map((cell, at) => cell.verdict === 'PASS' && !mayPass(cell) && `${list}[${at}].verdict`);
  const ofRulings = rulings.map(({ verdict, minimum, cells }, at) => {
    const isUnder = cells.some(
      (cell) => cell.verdict === 'PASS' && (cell.rtp ?? 0) < (minimum ?? 0),
    );
    return (isUnder || flatters(verdict, cells)) && `rulings[${at}].verdict`;
  });
  const parts = [...(games ?? []), ...cells, ...rulings, ...tests, ...evidence];
  const isFlattering =
    flatters(verdict, parts) ||
    (checks !== undefined && verdictOf(checks) !== verdict) ||
    (verdict === 'PASS' && (shuffle.rejected || strategies.some(({ agrees }) => agrees === false)));
  return [
    ...ofCells('games', games),
    ...ofCells('cells', cells),
    ...ofRulings,
    isFlattering && 'verdict',
  ]
    .filter((place) => place !== false)
    .map((place) => `${place} is better than the certificate's own figures allow.`);
}
