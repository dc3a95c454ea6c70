// Every verdict is derived here. A command states one claim and the checks that it needs. Each check
// starts as unchecked, and only evidence moves it, so a check that was forgotten cannot pass.

export type Verdict = 'PASS' | 'FAIL' | 'INCONCLUSIVE';

/**
 * - `failed`: the evidence is against it.
 * - `unchecked`: the claim needs it, and the evidence is missing or too weak.
 * - `skipped`: it does not apply to this input, or the user waived it by a flag.
 */
export type Status = 'passed' | 'failed' | 'unchecked' | 'skipped';

export interface Claim<Name extends string = string> {
  /** Completes "A PASS claims that …". */
  says: string;
  /** What each check holds to be true, by its name. */
  needs: Partial<Record<Name, string>>;
  /** Checks that join the claim only when the user asks for them, as by giving a baseline. */
  onRequest?: Partial<Record<Name, string>>;
}

/** The names of a claim's checks. */
export type CheckName<Of> = Of extends Claim<infer Name> ? Name : never;

/** What the evidence says of one check. */
export interface Evidenced<Reason = string> {
  status: Status;
  reasons: readonly Reason[];
}

export interface Check<Name extends string = string> {
  name: Name;
  status: Status;
  /** What was found, a sentence each. */
  details: string[];
}

/** The fields that every judged result has. */
export interface Judged<Name extends string = string> {
  verdict: Verdict;
  checks: Check<Name>[];
}

/** A cell, a stage or a hand that was judged by itself. */
export interface Part {
  name: string;
  checks: readonly Check[];
}

export function claim<Needed extends string, Requested extends string = never>(declared: {
  says: string;
  needs: Partial<Record<Needed, string>>;
  onRequest?: Partial<Record<Requested, string>>;
}): Claim<Needed | Requested> {
  return declared as Claim<Needed | Requested>;
}

const withStatus =
  (status: Status) =>
  <Reason = never>(...reasons: Reason[]): Evidenced<Reason> => ({ status, reasons });

export const passed = withStatus('passed');
export const failed = withStatus('failed');
export const unchecked = withStatus('unchecked');
export const skipped = withStatus('skipped');

/** Each outranks those after it. */
const RANKED: readonly Status[] = ['failed', 'unchecked', 'passed', 'skipped'];

function worstStatus(found: readonly { status: Status }[]): Status {
  return RANKED.find((rank) => found.some(({ status }) => status === rank)) ?? 'unchecked';
}

/** A PASS needs a check that passed, and none that failed or is unchecked. */
export function verdictOf(checks: readonly { status: Status }[]): Verdict {
  const status = worstStatus(checks);
  if (status === 'failed') return 'FAIL';
  return status === 'passed' ? 'PASS' : 'INCONCLUSIVE';
}

export const STATUS_OF: Record<Verdict, Status> = {
  PASS: 'passed',
  FAIL: 'failed',
  INCONCLUSIVE: 'unchecked',
};

/** Several pieces of evidence on one check: the worst of them stands, with its reasons. */
export function worstOf<Reason>(pieces: readonly Evidenced<Reason>[]): Evidenced<Reason> {
  const status = worstStatus(pieces);
  const worst = pieces.filter((piece) => piece.status === status);
  return { status, reasons: worst.flatMap(({ reasons }) => reasons) };
}

const NOT_TRIED: Evidenced<never> = unchecked();

/**
 * Lists a claim's checks, and gives their verdict.
 * @param inWords For reasons that are data, and not yet sentences.
 */
export function judge<Name extends string, Reason = string>(
  { needs, onRequest = {} }: Claim<Name>,
  evidence: Partial<Record<NoInfer<Name>, Evidenced<Reason>>>,
  inWords: (reason: Reason) => string = String,
): Judged<Name> {
  const requested = Object.keys(onRequest).filter((name) => evidence[name as Name]);
  const checks = ([...Object.keys(needs), ...requested] as Name[]).map((name) => {
    const { status, reasons } = evidence[name] ?? NOT_TRIED;
    return { name, status, details: reasons.map((reason) => inWords(reason)) };
  });
  return { verdict: verdictOf(checks), checks };
}

/**
 * One list for a result whose parts, such as the cells of a sweep, were each judged. A check has
 * the worst status that any part gave it, and each part's details.
 * @param nameParts Such as `Cells 1-3`, from the indexes of the parts that share a detail.
 */
export function judgeParts<Name extends string>(
  parts: readonly { checks: readonly Check<Name>[] }[],
  nameParts: (indexes: number[]) => string,
): Judged<Name> {
  const all = parts.flatMap(({ checks }, index) => checks.map((check) => ({ ...check, index })));
  const checks = [...new Set(all.map(({ name }) => name))].map((name) => {
    const same = all.filter((check) => check.name === name);
    const partsBySentence = new Map<string, number[]>();
    for (const { details, index } of same) {
      for (const detail of details) {
        partsBySentence.set(detail, [...(partsBySentence.get(detail) ?? []), index]);
      }
    }
    const details = [...partsBySentence].map(([detail, indexes]) =>
      parts.length > 1 ? `${nameParts(indexes)}: ${detail}` : detail,
    );
    return { name, status: worstStatus(same), details };
  });
  return { verdict: verdictOf(checks), checks };
}
