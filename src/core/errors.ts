/** Something the user can mend: bad input or usage, or a file or server that cannot be used. */
export class InputError extends Error {
  override name = 'InputError';

  /** @param place Where the fault is, such as `game.yaml:3` or `--margin`. */
  constructor(
    readonly reason: string,
    readonly place?: string,
  ) {
    super(place ? `${place}: ${reason}` : reason);
  }
}

/** Runs `read`, and adds `place` to an input error that has none yet. */
export function at<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError && !error.place) throw new InputError(error.reason, place);
    throw error;
  }
}

/** For a step whose failure needs no explaining: its answer, or undefined if it throws. */
export function attempt<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}

const SYSTEM_CAUSES: Record<string, string> = {
  ENOENT: 'no such file or folder',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EBUSY: 'another program has it open',
  EISDIR: 'it is a folder, not a file',
  ENOTDIR: 'a part of the path is a file, not a folder',
  EEXIST: 'a file of that name is in the way',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file would pass the size limit of this system',
  EROFS: 'the file system is read-only',
  ENAMETOOLONG: 'the name is too long',
  ELOOP: 'its links go round in a loop',
};

/** Turns a failed file operation into an input error; any other error is returned as it is. */
export function fileError(error: unknown, action: 'read' | 'write', path: string): unknown {
  if (path.includes('\0')) return new InputError('a path cannot hold a null character.');
  const { code, syscall } = error as { code?: string; syscall?: string };
  if (!code || !syscall) return error;
  return new InputError(`cannot ${action} it: ${SYSTEM_CAUSES[code] ?? code}`, path);
}

/** Runs a step of writing `path`, and gives its failure as an input error. */
export function writing<T>(path: string, step: () => T): T {
  try {
    return step();
  } catch (error) {
    throw fileError(error, 'write', path);
  }
}
