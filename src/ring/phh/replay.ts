import { InputError } from '../../core/errors.js';
import { SpilledList } from '../../files/spill.js';
import type { Judged } from '../../stats/checks.js';
import { judgeReplay } from './checks.js';
import { type HandName, handFilesAt, readHands } from './files.js';
import { readRecord } from './record.js';
import { type HandReplay, type RakeAllowance, replayHand, STATUSES } from './replay-hand.js';

export interface ReplayedHand extends HandReplay {
  file: string;
  hand: HandName;
  /** For an illegal hand: the action as it was written. */
  actionText?: string;
}

export interface Replay extends Judged {
  formatVersion: 1;
  counts: Record<HandReplay['status'], number>;
  hands: SpilledList<ReplayedHand>;
  /** Files and hands that could not be replayed, each with its place. */
  errors: SpilledList<string>;
  /** Files in the folders whose names do not end in .phh or .phhs. */
  unread: string[];
}

/** Replays files and folders of PHH. One that cannot be read does not stop the others. */
export function replayFiles(
  paths: readonly string[],
  allowance: RakeAllowance,
  encoding?: string,
): Replay {
  const counts = Object.fromEntries(STATUSES.map((status) => [status, 0])) as Replay['counts'];
  const hands = new SpilledList<ReplayedHand>();
  const errors = new SpilledList<string>();
  let [raked, unknown] = [0, 0];

  /** Notes bad input among the errors, and goes on. */
  function noting<T>(read: () => T, place?: string): T | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      errors.push(place ? `${place}: ${error.message}` : error.message);
      return undefined;
    }
  }

  const found = paths.flatMap((path) => noting(() => handFilesAt(path)) ?? []);
  const files = new Set(found.flatMap(({ histories }) => histories));
  const unread = found.flatMap(({ others }) => others).filter((file) => !files.has(file));
  function replayFile(file: string): void {
    for (const [hand, fields] of readHands(file, encoding)) {
      const record = noting(() => readRecord(fields), `${file}, hand ${hand}`);
      if (!record) continue;
      const replay = replayHand(record, allowance);
      const written =
        replay.action === undefined ? {} : { actionText: record.actions[replay.action] };
      hands.push({ file, hand, ...replay, ...written });
      counts[replay.status]++;
      if (replay.uncheckedRake) raked++;
      if (replay.uncheckedStacks) unknown++;
    }
  }
  for (const file of files) noting(() => replayFile(file));
  const judged = judgeReplay({ counts, unreadable: errors.length, raked, unknown });
  return { formatVersion: 1, ...judged, counts, hands, errors, unread };
}
