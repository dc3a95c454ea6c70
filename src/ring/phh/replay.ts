import { InputError } from '../../core/errors.js';
import { SpilledList } from '../../files/spill.js';
import { type HandName, handFilesAt, readHands } from './files.js';
import { readRecord } from './record.js';
import { type HandReplay, type RakeAllowance, replayHand, STATUSES } from './replay-hand.js';

export interface ReplayedHand extends HandReplay {
  file: string;
  hand: HandName;
  /** For an illegal hand: the action as it was written. */
  actionText?: string;
}

export interface Replay {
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
    }
  }
  for (const file of files) noting(() => replayFile(file));
  return { counts, hands, errors, unread };
}
