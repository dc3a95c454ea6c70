// What `table check` claims, and what its findings say of each check.
import { counted, exactPercent, grouped } from '../../core/format.js';
import { listOf } from '../../core/text.js';
import type { BettingStage } from '../../hedgeem/rules/stages.js';
import type { DeclaredGame } from '../../hedgeem/settings/declared-game.js';
import {
  type CheckName,
  claim,
  type Evidenced,
  failed,
  passed,
  skipped,
  unchecked,
} from '../../stats/checks.js';
import type { MismatchField } from './mismatch.js';
import type { TableFindings } from './table-findings.js';

export const TABLE_CLAIM = claim({
  says: 'every price is right for this game',
  needs: {
    rows: 'each game has possible cards, and one row for each hand and stage',
    prices: "each price is the game's own for those cards",
    figures: 'so is each count, chance, fair price and winner that the table gives',
    'highest-return': 'no open bet returns more than the highest return',
    hands: "each deal has the game's number of hands",
    stages: 'the table has each stage that takes bets',
  },
});

export const POOL_CLAIM = claim({
  says: 'a game that serves these deals (--pool) returns its target',
  needs: {
    ...TABLE_CLAIM.needs,
    'pool-return': 'as dealt, backing every open hand returns the target, within the tolerance',
    'pool-seats': 'as dealt, no seat returns more than the highest return at any stage',
    'pool-wins': 'hands win as often as their chances say',
    'pool-cards': 'the cards pass the tests of shuffle',
  },
});

export type TableCheckName = CheckName<typeof POOL_CLAIM>;

/** The check that a mismatch counts against. */
export function checkOfField(field: MismatchField): TableCheckName {
  if (field === 'row' || field === 'cards') return 'rows';
  return field === 'oddsRounded' ? 'prices' : 'figures';
}

function countAgainst(name: TableCheckName, { mismatchesByField }: TableFindings): number {
  return Object.entries(mismatchesByField)
    .filter(([field]) => checkOfField(field as MismatchField) === name)
    .reduce((sum, [, count]) => sum + count, 0);
}

const within = ({ priceTolerance }: TableFindings): string =>
  priceTolerance > 0 ? `, to within ${exactPercent(priceTolerance)}` : '';

function ofRows(found: TableFindings): Evidenced {
  const faults = countAgainst('rows', found);
  if (faults === 0) return passed('No row is missing, repeated or on impossible cards.');
  return failed(`${counted(faults, 'row is', 'rows are')} missing, repeated or on wrong cards.`);
}

function ofPrices(found: TableFindings, openBets: number): Evidenced {
  const wrong = countAgainst('prices', found);
  const of = `${grouped(wrong)} of ${counted(found.prices, 'price')}`;
  if (wrong > 0) return failed(`${of} ${wrong === 1 ? 'differs' : 'differ'}.`);
  if (openBets === 0) return unchecked('The table shows no open bet of this game.');
  return passed(`Every price matches${within(found)}.`);
}

function ofFigures(found: TableFindings): Evidenced {
  const wrong = countAgainst('figures', found);
  if (wrong > 0)
    return failed(`${counted(wrong, 'other figure differs', 'other figures differ')}.`);
  if (found.fields.length === 1) return skipped('The table gives only cards and prices.');
  return passed(`Every other figure compared matches${within(found)}.`);
}

function ofHighestReturn(found: TableFindings, openBets: number): Evidenced {
  const { highestReturn, playerAdvantageCount: over } = found;
  if (highestReturn === null) return skipped('The highest return is lifted.');
  const limit = `over ${exactPercent(highestReturn)}`;
  if (over > 0) return failed(`${counted(over, 'open bet returns', 'open bets return')} ${limit}.`);
  if (openBets === 0) return unchecked('The table shows no open bet of this game.');
  return passed(`No open bet in the table returns ${limit}, before penny rounding.`);
}

function ofHands(met: readonly number[], hands?: number): Evidenced {
  if (hands === undefined) return skipped('No scenario or --hands says how many the game has.');
  const others = met.filter((each) => each !== hands).map(String);
  if (others.length > 0) {
    return failed(
      `The table has deals of ${listOf(others, 'and')} hands, but the game has ${hands}.`,
    );
  }
  if (met.length === 0) return unchecked('The table has no possible deal.');
  return passed(`Every deal has ${hands} hands.`);
}

function ofStages(met: readonly BettingStage[], enabled?: readonly BettingStage[]): Evidenced {
  if (!enabled) return skipped('No scenario or --stages says which take bets.');
  const shown = enabled.filter((stage) => met.includes(stage));
  // The ANTE-BET price depends on no cards, and the studio's records have no place for it.
  const lacking = enabled.filter(
    (stage) => !met.includes(stage) && (stage !== 'ANTE-BET' || enabled.length === 1),
  );
  if (lacking.length > 0) {
    return failed(`The game takes bets at ${listOf(lacking, 'and')}, which the table lacks.`);
  }
  const has = `The table has ${listOf(shown, 'and')}`;
  if (shown.length === enabled.length) return passed(`${has}, where the game takes bets.`);
  return passed(`${has}. It has no ANTE-BET rows, so that one price was not checked.`);
}

export function tableEvidence(
  found: TableFindings,
  { hands, activeBettingStages: enabled }: DeclaredGame,
): Record<CheckName<typeof TABLE_CLAIM>, Evidenced> {
  const { hands: handsMet = [], stages: stagesMet = [] } = found.provenance.settings;
  const openBets = found.stages
    .filter(({ stage }) => enabled?.includes(stage as BettingStage) ?? true)
    .reduce((sum, each) => sum + each.openBets, 0);
  return {
    rows: ofRows(found),
    prices: ofPrices(found, openBets),
    figures: ofFigures(found),
    'highest-return': ofHighestReturn(found, openBets),
    hands: ofHands(handsMet, hands),
    stages: ofStages(stagesMet, enabled),
  };
}
