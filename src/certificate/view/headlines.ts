// The four figures at the top of page one.
import { counted, exactPercent, percent, pointsUp, pounds } from '../../core/format.js';
import { MAX_ROUND_WIN_LABEL } from '../../hedgeem/largest-round/wording.js';
import { decimalsEarned } from '../../hedgeem/returns/sampled-figures.js';
import { describeAwardBet } from '../../hedgeem/returns/wording.js';
import { type CellResult, wasPlayed } from '../../hedgeem/simulate/cell-result.js';
import type { Headline } from '../../render/pdf/document.js';
import type { Draft } from '../certificate.js';
import type { DealtPool } from '../evidence/together.js';
import { describeRange, describeRtps, widestError } from '../player-statement.js';

const MEANINGS = {
  PASS: 'No check below failed, or was left unsettled.',
  FAIL: 'A check below was failed.',
  INCONCLUSIVE: 'A check below was not settled.',
};

function poolHeadline({ games }: Draft, { deals, rtp, isTested }: DealtPool): Headline {
  const label = `Pool’s RTP, as ${isTested ? 'dealt' : 'reported'}`;
  const fair = `On fair deals it would be ${describeRtps(games) ?? 'none'}.`;
  if (rtp === null) return { label, value: 'Not known', note: fair };
  return {
    label,
    value: percent(rtp, 2),
    note: `Backing every open hand, in its ${counted(deals, 'deal')}. ${fair}`,
  };
}

function gameHeadline({ games }: Draft): Headline {
  const isExact = games.every(({ exactRtp }) => exactRtp !== null);
  const label = `Game’s ${isExact ? 'exact' : 'theoretical'} RTP`;
  const value = describeRtps(games, isExact ? 4 : decimalsEarned(100 * widestError(games), 3));
  if (!value) return { label, value: 'None', note: 'No bet was placed.' };
  if (isExact) return { label, value, note: 'Backing every open hand, over every possible deal.' };
  const [game] = (games as CellResult[]).filter(wasPlayed);
  const interval =
    games.length > 1
      ? `widest interval ±${pointsUp(widestError(games))} points`
      : `${exactPercent(game.confidence)} interval ${describeRange({ low: game.theoreticalLow, high: game.theoreticalHigh })}`;
  return { label, value, note: `Backing every open hand; sampled, ${interval}.` };
}

/** "Top award" if every game is exact. Otherwise it is only the largest seen, and says so. */
function awardHeadline({ games, pool }: Draft): Headline {
  const awards = games.flatMap(({ topAward, cell }) => (topAward ? { ...topAward, cell } : []));
  const [award] = awards.toSorted((a, b) => b.payout - a.payout);
  if (!award) return { label: 'Top award', value: 'None', note: 'No bet was placed.' };
  const isExact = games.every(({ exact }) => exact);
  const label = isExact ? 'Top award' : 'Top award seen';
  const where = pool
    ? 'On fair deals, for'
    : games.length > 1
      ? `In cell ${award.cell}, for`
      : 'For';
  const note = `${where} ${describeAwardBet(award, isExact)}.${pool ? ' The pool may never pay it.' : ''}`;
  return { label, value: pounds(award.payout), note };
}

function roundHeadline({ cells, pool }: Draft): Headline {
  const all = cells.map(({ maxRoundWin }) => maxRoundWin);
  const [ceiling, found] = (['ceiling', 'found'] as const).map((key) =>
    Math.max(...all.map((each) => each[key])),
  );
  const reached = found === ceiling ? 'Some deal pays it.' : `The most found is ${pounds(found)}.`;
  const note = `A proved ceiling, at the limit on each hand. ${pool ? 'The pool may not reach it.' : reached}`;
  return { label: MAX_ROUND_WIN_LABEL, value: pounds(ceiling), note };
}

export function headlines(certificate: Draft): Headline[] {
  const { verdict, pool, tests } = certificate;
  const note = tests.length === 0 ? 'No real software was tested. ' : '';
  return [
    {
      label: tests.length === 0 ? 'Verdict: model alone' : 'Verdict',
      value: verdict,
      note: `${note}${MEANINGS[verdict]}`,
      tone: verdict,
    },
    pool ? poolHeadline(certificate, pool) : gameHeadline(certificate),
    awardHeadline(certificate),
    roundHeadline(certificate),
  ];
}
