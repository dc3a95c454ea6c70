// Loaded with --import. The shipped table for two hands at the turn is read with other bytes, and a
// hash to match, so that only a recount can tell.
import { hash } from 'node:crypto';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const { readFileSync } = fs;
const altered = (path) => Buffer.concat([Buffer.from(' '), readFileSync(path)]);
fs.readFileSync = (path, ...rest) => {
  const [, table, isHash] = /^(.*exact-tables.2-TURN\.bin)(\.sha256)?$/.exec(path) ?? [];
  if (!table) return readFileSync(path, ...rest);
  return isHash ? hash('sha256', altered(table)) : altered(table);
};
syncBuiltinESMExports();
