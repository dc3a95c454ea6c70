// The parts of a command's --help that commander does not write.
import { type Blocks, facts, group, paragraph } from '../render/blocks.js';
import { terminalText } from '../render/terminal.js';
import type { Claim } from '../stats/checks.js';

function claimView({ says, needs, onRequest }: Claim): Blocks {
  const checks = Object.entries({ ...needs, ...onRequest }) as [string, string][];
  return group(paragraph(`A PASS claims that ${says}.`), paragraph('Its checks:'), facts(checks));
}

export function claimsHelp(claims: readonly Claim[]): string {
  return `\n${terminalText(claims.map(claimView))}`;
}

export function examplesHelp(examples: readonly string[]): string {
  const lines = examples.map((example) => `  $ hedgeem-rtp ${example}`);
  return `\nExample${lines.length > 1 ? 's' : ''}:\n${lines.join('\n')}`;
}
