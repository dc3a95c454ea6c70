// Under `ulimit -v`, V8 aborts the whole process if a new thread does not fit.
import { readFileSync } from 'node:fs';

/** Infinite if there is no limit, or on a system other than Linux, which does not show one. */
export function freeAddressBytes(): number {
  try {
    const figure = (file: string, pattern: RegExp): number =>
      Number(pattern.exec(readFileSync(`/proc/self/${file}`, 'utf8'))?.[1] ?? Infinity);
    return figure('limits', /address space +(\d+)/) - figure('status', /VmSize:\s+(\d+)/) * 1024;
  } catch {
    return Infinity;
  }
}

export const hasAddressLimit = (): boolean => Number.isFinite(freeAddressBytes());
