// What a PASS of `audit` claims, and what an audit's figures say of each check.
import { counted, exactPercent, grouped, percent } from '../../core/format.js';
import { listOf } from '../../core/text.js';
import {
  type CheckName,
  claim,
  type Evidenced,
  failed,
  type Judged,
  judge,
  passed,
  STATUS_OF,
  skipped,
  unchecked,
} from '../../stats/checks.js';
import { moreText } from '../findings-view.js';
import { type AuditFigures, type ChosenDeals, FAULTS, type PoolWins } from './log-audit.js';
import {
  dealText,
  failureText,
  lossText,
  placeText,
  powerText,
  repeatsText,
  roundedUp,
  targetText,
  winsText,
} from './wording.js';

export const AUDIT_CLAIM = claim({
  says: 'bets were settled rightly, and won as often as was due',
  needs: {
    settlement: 'no bet has a fault',
    returns: 'wins and RTP are as due, in a log long enough to show --must-catch',
    deals: 'no deal repeats beyond chance, and none seem chosen against the player',
  },
  onRequest: {
    pool: 'every deal is in --pool, and they were drawn evenly',
    target: 'the RTP that was due meets --target',
  },
});

export type AuditCheck = CheckName<typeof AUDIT_CLAIM>;

/** A check's first detail sums it up. The others name at most this many findings. */
const MOST_DETAILS = 100;
const MOST_CARDS_NAMED = 8;
const PLAYERS_CHOSE = '--players-chose says that the players chose their deals.';
const IF_PLAYERS_CHOSE = "If the players' own choice explains it, add --players-chose.";
const NO_CARDS = 'The log has no cards';
const SETTLEMENT_ALONE = '--must-catch none judges settlement alone.';

function firstOf<Item>(items: readonly Item[], count: number, text: (item: Item) => string) {
  const texts = items.slice(0, MOST_DETAILS).map(text);
  return texts.concat(moreText(count, texts.length) ?? []);
}

function settlement(audit: AuditFigures): Evidenced {
  const { faults, faultCount, faultCounts, repriced, mustCatch } = audit;
  if (faultCount > 0) {
    const kinds = FAULTS.filter((fault) => faultCounts[fault]).map(
      (fault) => `${grouped(faultCounts[fault] ?? 0)} ${fault}`,
    );
    return failed(
      `${counted(faultCount, 'fault')} (${kinds.join(', ')}).`,
      ...firstOf(
        faults,
        faultCount,
        (each) => `Line ${placeText(each, audit)}: ${each.fault}: ${each.detail}`,
      ),
    );
  }
  if (repriced) return passed('Every audited bet was re-settled from its cards without a fault.');
  if (mustCatch !== null) return skipped(`${NO_CARDS}, so nobody can tell who won.`);
  return unchecked(`${NO_CARDS} to settle its bets by, and ${SETTLEMENT_ALONE}`);
}

function tooShortText(audit: AuditFigures, mustCatch: number): string {
  const { betsNeeded, bets, repriced, groups } = audit;
  const loss = `the loss of ${exactPercent(mustCatch)} of its wins`;
  if (groups.length === 0) return 'No bet has a price, so no return was due.';
  if (betsNeeded === null)
    return `However long it were, this log could not show ${loss}: its prices and payouts say too little of each bet. It needs its cards.`;
  const waiver =
    repriced && audit.faultCount === 0 ? ' To judge settlement alone, add --must-catch none.' : '';
  return `The log is too short to show ${loss}: that needs about ${grouped(betsNeeded)} such bets, and it has ${grouped(bets)}.${waiver}`;
}

/** A small pool cannot show a small loss however long the log is, so that alone does not stop a PASS. */
function returnsInPool(
  { groups, detectableLoss, isHalved }: PoolWins,
  { mustCatch, playersChose }: AuditFigures,
): Evidenced {
  const failing = groups.filter(({ wins }) => !wins.agrees);
  const found = failing.map((each) => `For ${each.name}: ${winsText(each)}.`);
  const short = `The hands that were backed won less often than like hands of the pool, in ${counted(failing.length, 'group')}. ${found[0]}`;
  if (mustCatch === null) return skipped(SETTLEMENT_ALONE, ...(failing.length > 0 ? [short] : []));
  if (failing.length > 0) return failed(short, ...found.slice(1));
  if (isHalved && !playersChose)
    return unchecked(
      `The hands that were backed won under half as often as like hands of the pool, so wins may be missing. ${IF_PLAYERS_CHOSE}`,
    );
  const loss = detectableLoss === null ? 'all' : `under ${lossText(detectableLoss)}`;
  const reach = `A loss of ${loss} of the wins may pass. Test the pool's own return with table check --pool.`;
  return detectableLoss !== null && detectableLoss <= mustCatch
    ? passed(`The hands that were backed won as often as like hands of the pool. ${reach}`)
    : skipped(
        `The log has too few different deals to show ${exactPercent(mustCatch)} of its wins missing. ${reach}`,
      );
}

function returns(audit: AuditFigures): Evidenced {
  const { groups, mustCatch, detectableLoss, poolWins } = audit;
  if (poolWins) return returnsInPool(poolWins, audit);
  const failing = groups.filter(({ agrees }) => !agrees);
  const apart = `Returns are further from what was due than chance explains in ${counted(failing.length, 'group')}.`;
  if (mustCatch === null) return skipped(SETTLEMENT_ALONE, ...(failing.length > 0 ? [apart] : []));
  if (failing.length > 0)
    return failed(apart, ...firstOf(failing, failing.length, (each) => failureText(each, audit)));
  if (detectableLoss === null || detectableLoss > mustCatch)
    return unchecked(tooShortText(audit, mustCatch));
  const tested = groups.filter(({ result }) => result === 'PASS').length;
  const untested = groups.length - tested;
  const tooFew =
    untested > 0 ? `; ${counted(untested, 'group has', 'groups have')} too few bets to test` : '';
  return passed(
    `Returns agree with what was due in ${counted(tested, 'group')}${tooFew}. A loss of under ${lossText(detectableLoss)} of the wins may pass.`,
    `${powerText(detectableLoss, audit)}.`,
  );
}

function oddities({ value, oddCards }: ChosenDeals): string[] {
  const cards = oddCards
    .slice(0, MOST_CARDS_NAMED)
    .map(({ card, times }) => `${card} ${counted(times, 'time')}`);
  if (oddCards.length > cards.length)
    cards.push(`${counted(oddCards.length - cards.length, 'more card')} as oddly`);
  return [
    value?.agrees === false &&
      `Its bets were due to return ${percent(value.due, 1)}, where always backing the worst bet of a fair deal gets ${percent(value.worstValue, 1)} (${value.stage}).`,
    cards.length > 0 &&
      `The hands held ${listOf(cards, 'and')}, where each was due about ${counted(Math.round(oddCards[0].due), 'time')}.`,
  ].filter((text) => text !== false);
}

function deals(audit: AuditFigures): Evidenced {
  const { repriced, repeatedDeals, chosenDeals, doubledRounds, mustCatch, pool } = audit;
  if (!repriced) return skipped(`${NO_CARDS}.`);
  if (pool) return skipped('They come from a pool, so repeats are no fault.');
  if (mustCatch === null) return skipped(SETTLEMENT_ALONE);
  if (repeatedDeals?.agrees === false) {
    const named = repeatedDeals.deals.slice(0, MOST_DETAILS).map((deal) => {
      const first = placeText({ file: deal.files[0], line: deal.lines[0] }, audit);
      return `${dealText(deal)}: ${deal.times} times, from line ${first}`;
    });
    return failed(`${repeatsText(repeatedDeals)}.`, ...named);
  }
  if (!repeatedDeals && doubledRounds > 0) {
    return unchecked(
      `${counted(doubledRounds, 'deal')} took several bets on one hand at one stage, and may have been dealt again. With no round_id or time, repeats cannot be seen.`,
    );
  }
  if (!chosenDeals) return skipped(`${PLAYERS_CHOSE} Only repeats were looked for.`);
  const odd = oddities(chosenDeals);
  if (odd.length === 0) return passed();
  return unchecked(
    `The deals may have been chosen against the player. ${odd.join(' ')} Test the game's decks with shuffle. ${IF_PLAYERS_CHOSE}`,
  );
}

function pool(audit: AuditFigures): Evidenced | undefined {
  const { pool, faultCounts, mustCatch, playersChose, hasRoundIds } = audit;
  if (!pool) return undefined;
  const { deals, draws, chiSquare, degrees, limit, detectableShare } = pool;
  const outside = audit.rounds - draws;
  if (faultCounts['not-in-pool'])
    return failed(`${counted(outside, 'round has', 'rounds have')} no deal from the pool.`);
  if (mustCatch === null || playersChose) {
    const waiver = playersChose ? PLAYERS_CHOSE : SETTLEMENT_ALONE;
    return skipped(`${waiver} Every deal is in the pool, but they may not be drawn evenly.`);
  }
  if (!hasRoundIds)
    return unchecked('With no round_id, the draws from the pool cannot be counted.');
  if (detectableShare > mustCatch && pool.isInTurn) {
    return unchecked(
      `The deals repeat less than chance has them, as if served in turn, and ${lossText(detectableShare)} of the pool never came. Those that did may have been chosen.`,
    );
  }
  if (detectableShare > mustCatch) {
    const odds = (share: number): number => share / (1 - share);
    const needed = draws > 0 ? roundedUp((draws * odds(detectableShare)) / odds(mustCatch)) : 0;
    return unchecked(
      `${counted(draws, 'round is', 'rounds are')} too few to show whether ${exactPercent(mustCatch)} of the pool's ${counted(deals, 'deal')} are never drawn${needed ? `: that needs about ${grouped(needed)}` : ''}.`,
    );
  }
  if (pool.isEven) {
    return passed(
      `Every deal is one of the pool's ${grouped(deals)}, and they were drawn evenly. Draws that avoid under ${lossText(detectableShare)} of them may pass.`,
    );
  }
  const [found, most] = [chiSquare, limit].map((figure) => grouped(Math.round(figure)));
  return unchecked(
    `The pool's deals were drawn unevenly: the chi-square is ${found} on ${counted(degrees, 'degree')}, where chance explains ${most}. ${IF_PLAYERS_CHOSE}`,
  );
}

function target({ target }: AuditFigures): Evidenced | undefined {
  if (!target?.verdict) return undefined;
  return { status: STATUS_OF[target.verdict], reasons: [`The ${targetText(target)}.`] };
}

export function judgeAudit(audit: AuditFigures): Judged<AuditCheck> {
  return judge(AUDIT_CLAIM, {
    settlement: settlement(audit),
    returns: returns(audit),
    deals: deals(audit),
    pool: pool(audit),
    target: target(audit),
  });
}
