// npm run bench [-- SUITE...] [--quick]. Run it on a quiet machine.
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { parse } from 'node:path';

const suites = readdirSync(new URL('suites', import.meta.url)).map((file) => parse(file).name);
const named = process.argv.slice(2).filter((word) => !word.startsWith('--'));
const unknown = named.find((name) => !suites.includes(name));
if (unknown) {
  console.error(`There is no suite "${unknown}". The suites are ${suites.join(', ')}.`);
  process.exit(2);
}

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
for (const name of named.length > 0 ? named : suites) {
  console.log(`\n${name}`);
  await (await import(`./suites/${name}.js`)).run();
}
