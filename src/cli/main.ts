import { Command, CommanderError } from 'commander';
import { InputError } from '../core/errors.js';
import { VERSION } from '../core/package.js';
import { Interrupted } from '../core/signals.js';
import { printable } from '../core/text.js';
import { EXIT } from './exit-codes.js';
import { guardFiles } from './guard.js';

/** By who uses them. Each has a file in `commands/`, which is loaded only when it is named. */
const COMMANDS: Record<string, Record<string, string>> = {
  'For a mathematician, to make a game:': {
    rtp: 'work out what a pricing returns, with no play',
    simulate: 'play it, for observed RTP, volatility and a PAR sheet',
    solve: 'keep the rounding, and find the margin for a target',
    design: 'choose every price: write the pay table for a target',
    bankroll: "see how long a player's credits last",
    odds: 'show exact chances and prices for one spot',
    explain: 'show one round of a run: cards, prices, bets and payouts',
    init: 'write a commented starter scenario',
  },
  'For a test house, to check one:': {
    conform: 'test a game engine against the rules',
    shuffle: "test the randomness of a game's own decks",
    audit: 'check a log of real bets',
    replay: "check Hold'em hand histories (PHH) against the rules",
    certify: 'write an RTP certificate, running such tests itself',
    verify: 'check an RTP certificate',
  },
  'For an engineer, to guard one and run it at scale:': {
    table: 'generate, check or compare odds tables and pools of deals',
    worker: "take work from a cluster's queue",
  },
};

const MORE_HELP = `
Start with rtp: for up to 4 hands it counts every deal. If the game misses its
target, use solve to move only the margin, or design for new prices with limits
on every bet. Use simulate to see it played, and for raked Hold'em.
In CI, gate on rtp --baseline and table check, with --junit or --markdown.

Examples:
  $ hedgeem-rtp rtp --rounding ladder
  $ hedgeem-rtp design --hands 3 --target 97% --write pay-table.csv
  $ hedgeem-rtp simulate --hands 3 --pay-table pay-table.csv
  $ hedgeem-rtp certify --help

Exit codes: 0 passed, 1 a check failed, 2 bad input, 3 inconclusive, 70 a bug.`;

const printableLines = (text: string): string => text.split('\n').map(printable).join('\n');

/**
 * Gives each command its own `--version`. A flag of the whole program would be found anywhere on
 * the line, so `--name -V2` would print the version and exit with 0.
 */
function offerVersion(command: Command): void {
  command.version(VERSION).enablePositionalOptions().commands.forEach(offerVersion);
}

async function programFor(args: readonly string[]): Promise<Command> {
  const program = new Command('hedgeem-rtp')
    .description("Return to player (RTP) for Texas HedgeEm and raked Hold'em.")
    .version(VERSION)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(printableLines(text)) })
    .addHelpText('after', MORE_HELP);
  for (const [heading, summaries] of Object.entries(COMMANDS)) {
    for (const [name, summary] of Object.entries(summaries)) {
      const command = program.command(name).summary(summary).helpGroup(heading);
      if (!args.slice(0, 2).includes(name)) continue;
      (await import(`./commands/${name}.js`)).define(command);
      offerVersion(command);
    }
  }
  return program
    .commandsGroup('Help:')
    .helpCommand('help [command]', "show a command's flags and examples");
}

/** Commander's own `help` goes only one command deep, and `check` is under `table`. */
function respelled(args: readonly string[]): readonly string[] {
  const [first, ...rest] = args;
  if (first === 'help' && rest.length > 0) return [...respelled(rest), '--help'];
  if (!['generate', 'check', 'diff'].includes(first)) return args;
  throw new InputError(
    `for an odds table, the command is "table ${first}". The others are listed by --help.`,
    first,
  );
}

function reportError(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.PASS : EXIT.badInput;
  if (error instanceof Interrupted) {
    console.error(printableLines(error.message));
    return error.exitCode;
  }
  if (error instanceof InputError) {
    const place = error.place ? `${printable(error.place)}: ` : '';
    console.error(`error: ${place}${printableLines(error.reason)}`);
    return EXIT.badInput;
  }
  console.error('This is a bug in hedgeem-rtp. Please report it, with the command and this text:');
  console.error(printableLines(error instanceof Error ? `${error.stack}` : String(error)));
  return EXIT.bug;
}

/** Runs a command line, without `node` and the script, and sets the exit code. */
export async function main(args: readonly string[]): Promise<void> {
  // A reader such as `head` may close the pipe early, which is no fault.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return;
    console.error(`error: cannot write to stdout: ${error.code}`);
    process.exit(EXIT.badInput);
  });
  // Warnings that cannot be written do not change a verdict.
  process.stderr.on('error', () => {});
  // Node's own exit code for these is 1, which would read as a failed check.
  process.on('uncaughtException', (error) => process.exit(reportError(error)));
  const endGuard = guardFiles();
  try {
    if (args.some((arg) => arg.startsWith('--junit'))) {
      (await import('./ci-files.js')).removeEarlierJunit(args);
    }
    const words = respelled(args);
    await (await programFor(words)).parseAsync(words, { from: 'user' });
  } catch (error) {
    process.exitCode = reportError(error);
  } finally {
    endGuard();
  }
}
