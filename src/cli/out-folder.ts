import { join } from 'node:path';
import type { Command } from 'commander';

const LONGEST_NAME = 60;

export function addOutFlag(command: Command): Command {
  return command.option('--out <folder>', 'where the reports go (default: reports/<name>)');
}

/** A scenario's name is any text, so only its plain characters may shape a path. */
export function defaultFolder(name: string): string {
  const plain = [...name.replace(/[^\p{L}\p{M}\p{N}._%+-]+/gu, '-').replace(/^[.-]+|[.-]+$/g, '')];
  return join('reports', plain.slice(0, LONGEST_NAME).join('') || 'default');
}
