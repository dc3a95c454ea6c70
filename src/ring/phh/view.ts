import { counted, grouped } from '../../core/format.js';
import { quote } from '../../core/text.js';
import {
  type Blocks,
  facts,
  LINE_BREAK,
  list,
  note,
  paragraph,
  strong,
} from '../../render/blocks.js';
import { verdictBlocks } from '../../render/verdicts.js';
import type { Check, Part } from '../../stats/checks.js';
import type { Replay, ReplayedHand } from './replay.js';
import { STATUSES } from './replay-hand.js';

const MOST_FAULTS_SHOWN = 50;
/** A JUnit report is built in memory, and a CI server would not open a larger one. */
const MOST_TEST_CASES = 500_000;

const MEANINGS: Record<ReplayedHand['status'], string> = {
  match: 'legal, and the recorded stacks are right',
  mismatch: 'legal, but the recorded stacks or winnings are wrong',
  complete: 'legal, with stacks not recorded, or not all',
  incomplete: 'legal, but stops before the winners are known',
  illegal: 'an action breaks the rules',
};

function isFaulty({ status }: ReplayedHand): boolean {
  return status === 'illegal' || status === 'mismatch';
}

const faultCount = ({ counts }: Replay): number => counts.illegal + counts.mismatch;

const placeOf = ({ file, hand }: ReplayedHand): string => `${file}, hand ${hand}`;

function faultOf({ status, action, actionText = '', reason, message }: ReplayedHand): string {
  if (status === 'mismatch') return `Mismatch: ${message}.`;
  return `Illegal at action ${action}, ${quote(actionText)}: ${message} (${reason}).`;
}

function firstFaults({ hands }: Replay): ReplayedHand[] {
  const shown: ReplayedHand[] = [];
  for (const hand of hands) {
    if (isFaulty(hand) && shown.push(hand) === MOST_FAULTS_SHOWN) break;
  }
  return shown;
}

function faultsView(shown: readonly ReplayedHand[], faulty: number): Blocks {
  const hidden = faulty - shown.length;
  return list([
    ...shown.map((hand) => [strong(placeOf(hand)), LINE_BREAK, faultOf(hand)]),
    hidden > 0 && `... and ${grouped(hidden)} more: --json lists all.`,
  ]);
}

function countsView({ counts }: Replay): Blocks {
  const seen = STATUSES.filter((status) => counts[status] > 0);
  return facts(seen.map((status) => [`${grouped(counts[status])} ${status}`, MEANINGS[status]]));
}

function summary({ hands, errors, counts }: Replay, faulty: number): string {
  const all = counted(hands.length, 'hand');
  if (faulty > 0) return `${grouped(faulty)} of ${all} illegal or mismatched.`;
  if (errors.length > 0) return `no fault in ${all}, but some input could not be replayed.`;
  const compared = ` Final stacks could be compared in ${grouped(counts.match)}.`;
  return `no fault in ${all}.${counts.match < hands.length ? compared : ''}`;
}

export function replayView(replay: Replay): Blocks {
  const [shown, faulty, { unread }] = [firstFaults(replay), faultCount(replay), replay];
  const isShort = shown.some(({ shortfall = 0 }) => shortfall > 0);
  return [
    faultsView(shown, faulty),
    replay.counts.illegal > 0 && note('Actions are counted from 0.'),
    isShort && note('If the record is net of rake, allow for it with --rake and --rake-cap.'),
    countsView(replay),
    unread.length > 0 &&
      paragraph(
        `Not read: ${counted(unread.length, 'file')} not named .phh or .phhs, such as ${unread[0]}.`,
      ),
    verdictBlocks(replay.checks, summary(replay, faulty)),
  ];
}

function partOf(name: string, status: Check['status'], ...details: string[]): Part {
  return { name, checks: [{ name, status, details }] };
}

/** A part for each hand and each unreadable input. Past `most`, one last part has the overall checks. */
export function replayParts(replay: Replay, most: number = MOST_TEST_CASES): Part[] {
  const { hands, errors, checks } = replay;
  const parts: Part[] = [];
  for (const hand of hands) {
    if (parts.length === most) break;
    const place = placeOf(hand);
    parts.push(isFaulty(hand) ? partOf(place, 'failed', faultOf(hand)) : partOf(place, 'passed'));
  }
  for (const error of errors)
    if (parts.length < most) parts.push(partOf(error, 'unchecked', error));
  const all = hands.length + errors.length;
  return all > most
    ? [...parts, { name: `all ${grouped(all)}; --json lists each`, checks }]
    : parts;
}
