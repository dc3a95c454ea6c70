// What a certificate concludes from its measurements.
import type { Verdict } from '../stats/checks.js';
import { worstVerdict } from '../stats/verdict.js';
import type { Evidence } from './evidence/evidence.js';
import { judgeRules, type Ruling } from './jurisdictions/judge.js';
import type { Profile } from './jurisdictions/profile.js';
import type { Measurements } from './measurements.js';
import { type BetRange, betRangeOf, playerStatement } from './player-statement.js';

/** Everything in a certificate that a rerun must reproduce. */
export interface Findings extends Measurements {
  /** The worst of its parts'. */
  verdict: Verdict;
  playerStatement: string | null;
  /** Of any single bet in any cell. */
  betRange: BetRange | null;
  rulings: Ruling[];
  /** `verify` judges these again from the enclosed results, but cannot rerun them. */
  evidence: Evidence[];
}

type Parts = Measurements & Pick<Findings, 'rulings' | 'evidence'>;

const worstOf = (judged: readonly { verdict: Verdict }[]): Verdict =>
  worstVerdict(judged.map(({ verdict }) => verdict));

export function partVerdicts(parts: Parts): Record<keyof Parts, Verdict> {
  return {
    games: worstOf(parts.games),
    cells: worstOf(parts.cells),
    strategies: parts.strategies.some(({ agrees }) => agrees === false) ? 'FAIL' : 'PASS',
    rulings: worstOf(parts.rulings),
    evidence: worstOf(parts.evidence),
    // A rejected dealer is the simulator's fault or bad luck, and says nothing against the game.
    shuffle: parts.shuffle.rejected ? 'INCONCLUSIVE' : 'PASS',
  };
}

export function findingsOf(
  measured: Measurements,
  profiles: readonly Profile[],
  evidence: Evidence[] = [],
): Findings {
  const parts = { ...measured, rulings: judgeRules(profiles, measured), evidence };
  return {
    verdict: worstVerdict(Object.values(partVerdicts(parts))),
    playerStatement: playerStatement(measured.games, measured.cells),
    betRange: betRangeOf(measured.cells),
    ...parts,
  };
}
