// Every command that judges, and every check that its help lists. The inputs are in claims/, a file
// for each command. A new command or check fails here until it has them.
import { describe, expect, test } from 'vitest';
import { cli, ROOT, scratch } from '../support/cli.js';

const helpOf = (command) =>
  cli([...command.split(' '), '--help'].filter(Boolean), { cwd: ROOT }).stdout;

function commandsUnder(parent) {
  const listed = helpOf(parent)
    .split(/^(?:Commands|For a .*):$/m)
    .slice(1)
    .join('');
  return [...listed.matchAll(/^ {2}(?!help)([a-z]+) /gm)].flatMap(([, name]) => {
    const command = `${parent} ${name}`.trim();
    const help = helpOf(command);
    if (/^Commands:$/m.test(help)) return commandsUnder(command);
    return help.includes('--junit') ? [[command, help]] : [];
  });
}

const checksIn = (help) =>
  [...help.matchAll(/Its checks:\n((?:.+\n)+)/g)].flatMap(([, lines]) =>
    [...lines.matchAll(/^\S+/gm)].map(([name]) => name),
  );

/** The rule, stated apart from the code that applies it. */
function dueOf(checks) {
  const has = (status) => checks.some((check) => check.status === status);
  if (has('failed')) return { verdict: 'FAIL', exit: 1 };
  if (has('unchecked') || !has('passed')) return { verdict: 'INCONCLUSIVE', exit: 3 };
  return { verdict: 'PASS', exit: 0 };
}

/**
 * Each file exports `inputs`, and `neverLackEvidence`, the checks that cannot be left unchecked.
 * An input has `args`; the `statuses` that it must give, by check, or none if it must PASS; and
 * perhaps `files` by name, an async `prepare(folder)`, an `env`, and `isBadInput` if it exits 2.
 */
const commands = await Promise.all(
  commandsUnder('').map(async ([command, help]) => {
    const file = await import(`./claims/${command.replace(' ', '-')}.js`).catch((error) => ({
      error,
    }));
    return { command, names: checksIn(help), inputs: [], neverLackEvidence: [], ...file };
  }),
);

test('the commands that judge are found', () => {
  expect(commands.map(({ command }) => command)).toEqual(
    expect.arrayContaining(['rtp', 'audit', 'verify', 'table check']),
  );
});

describe.each(commands)('$command', ({ command, names, inputs, neverLackEvidence, error }) => {
  test('has an input that passes, and ones that fail each check or leave it unchecked', () => {
    if (error) throw error;
    const shown = (status) =>
      names.filter((name) => inputs.some(({ statuses }) => statuses?.[name] === status));
    expect(names).not.toEqual([]);
    expect(inputs.some(({ statuses }) => !statuses)).toBe(true);
    expect(shown('failed')).toEqual(names);
    expect(shown('unchecked')).toEqual(names.filter((name) => !neverLackEvidence.includes(name)));
  });

  test.each(inputs)(
    '$args gives $statuses',
    async ({ args, statuses, files, prepare, env, isBadInput }) => {
      const words = [...command.split(' '), ...(Array.isArray(args) ? args : args.split(' '))];
      const run = async (...flags) => {
        const cwd = scratch(files);
        await prepare?.(cwd);
        return cli([...words, ...flags], { cwd, env });
      };
      const result = await run('--json', '--junit', 'report.xml', '--markdown', 'summary.md');
      expect(result.stdout, result.stderr).not.toBe('');
      const { verdict, checks, formatVersion } = result.json();
      const due = dueOf(checks);
      expect(Object.fromEntries(checks.map(({ name, status }) => [name, status]))).toMatchObject(
        statuses ?? {},
      );
      expect(names).toEqual(expect.arrayContaining(checks.map(({ name }) => name)));
      expect(verdict).toBe(statuses ? due.verdict : 'PASS');
      expect(due.verdict).toBe(verdict);
      expect(result.status).toBe(isBadInput ? 2 : due.exit);
      expect(formatVersion).toBeGreaterThan(0);

      const junit = result.read('report.xml');
      expect(junit.includes('<failure')).toBe(verdict === 'FAIL');
      expect(/<(failure|error)/.test(junit)).toBe(verdict !== 'PASS');

      // The summary holds what the terminal shows, and then a table of the checks.
      const summary = result.read('summary.md').replaceAll('\\', '');
      expect(summary).toMatch(new RegExp(`^#+ ${verdict}: `));
      expect(summary).toContain(`**${verdict}**:`);
      for (const { name, status, details } of checks) {
        expect(summary).toContain(`| ${name} | ${status} |`);
        if (status === 'skipped') expect(summary).toContain(`Skipped ${name}:`);
        if (status !== 'passed') expect(details, `why ${name} is ${status}`).not.toEqual([]);
      }
    },
  );
});
