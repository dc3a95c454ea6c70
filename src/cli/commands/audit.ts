import { AUDIT_CLAIM } from '../../audit/bet-log/checks.js';
import {
  AUDIT_KEYS,
  AUDIT_OPTIONS,
  auditAsRequested,
  LOG_STYLE_OPTIONS,
} from '../../audit/bet-log/request.js';
import { auditView, longFaultList } from '../../audit/bet-log/view.js';
import { logName, powerText, scopeNotes, selectionText } from '../../audit/bet-log/wording.js';
import { SpilledList } from '../../files/spill.js';
import { declareCommand } from '../command.js';
import { print } from '../conclusion.js';
import { SCENARIO_FLAG, underHeading } from '../flags.js';
import { withReadingProgress } from '../progress.js';
import { READING_HEADING, readingFlags } from '../reading-flags.js';

/** JSON is then printed a piece at a time, and a million faults are never one text. */
function spilled<Item>(items: readonly Item[]): SpilledList<Item> {
  const list = new SpilledList<Item>();
  for (const item of items) list.push(item);
  return list;
}

export const define = declareCommand({
  description:
    'Re-price and re-settle every bet in a log, and test its wins and its RTP against what was due. ' +
    'A scenario holds the log to its whole game. Flags alone give the prices, and what they state.',
  claims: [AUDIT_CLAIM],
  arguments: {
    '<log...>':
      'the files of one log: CSV, xlsx, JSON or JSON Lines, gzipped or not, or - for standard input',
  },
  options: {
    ...AUDIT_OPTIONS,
    scenario: SCENARIO_FLAG,
    ...readingFlags('stake=Wager'),
    ...underHeading(READING_HEADING, LOG_STYLE_OPTIONS),
  },
  settings: AUDIT_KEYS,
  help: {
    activeBettingStages: 'those that take bets, joined by + (default: any of the four)',
    hands: 'that every round must have (default: any; 4 for the σ of a log without cards)',
    minStake: 'smallest permitted stake (default: not checked)',
    stakeStep: 'between permitted stakes (default: not checked)',
    maxStakePerHand: 'over a round (default: not checked)',
    targetRtp: 'judge the expected RTP against this; where chances are unknown, the RTP to expect',
  },
  examples: [
    'audit bets.csv --margin 3% --rounding ladder --from 2026-11-01',
    'audit 2026-11-*.csv.gz --rounding ladder --where status=SETTLED --by player_id',
    'audit ledger.csv --column stake=Wager --money pounds --target 91.3%',
  ],
  async run({ args, options, flags, scenarioOf }) {
    const result = await withReadingProgress(() =>
      auditAsRequested(args, (defaults) => scenarioOf(options.scenario, defaults), options, flags),
    );
    if (!options.json) await print(longFaultList(result, options.list));
    return {
      title: `audit ${logName(result)}`,
      result: options.json ? { ...result, faults: spilled(result.faults) } : result,
      checks: result.checks,
      view: () => auditView(result, options.list),
      properties: {
        reading: [...scopeNotes(result), selectionText(result) || []].flat().join(' '),
        ...(!result.pool && { power: powerText(result.detectableLoss, result) }),
      },
    };
  },
});
