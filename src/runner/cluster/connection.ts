// A connection never reconnects. Whoever loses one drops all that was built on it and starts
// again, so a dropped socket, a restarted server and a suspended laptop are one and the same case.

import { isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis, type RedisOptions } from 'ioredis';
import { InputError } from '../../core/errors.js';
import { unlessAborted } from '../../core/signals.js';
import { listOf, printable } from '../../core/text.js';
import type { ClusterAddress } from './address.js';
import { deniedCommands, isDenial, PREFIX } from './permissions.js';

const CONNECT_MS = 5000;
/** Longer than any blocking command that we or BullMQ send. */
const SILENCE_MS = 30_000;
const RETRY_MS = 500;
/** How long work has, once stopped, to tidy up on a server that may not be answering. */
const TIDY_MS = 2000;

export type Notify = (message: string) => void;

const WHAT_IS_NEEDED = 'docs/long-runs.md lists the commands and keys that it needs';

/** The first that matches an error's code and message explains it. */
const CAUSES: [RegExp, string][] = [
  [/CERT_ALTNAME/, 'its TLS certificate is for another host name. Connect by a name that it lists'],
  [/CERT_HAS_EXPIRED|CERT_NOT_YET/, 'its TLS certificate has expired, or is not valid yet'],
  [
    /CLUSTERDOWN|CROSSSLOT|MOVED \d|cluster mode/,
    'it is in cluster mode, and a single server is needed',
  ],
  [/READONLY/, 'it is a read-only replica. Give the address of its primary'],
  [/ECONNREFUSED/, 'nothing is listening there. Is redis-server running?'],
  [/ENOTFOUND|EAI_AGAIN/, 'no host has that name'],
  [/ETIMEDOUT|timeout/i, 'it did not answer. Check the port, and redis:// against rediss://'],
  [/NOAUTH/, 'it needs a password, as in redis://:password@host'],
  [/WRONGPASS/, 'it refused the user name or password'],
  [
    /CERT(?!IFICATE_REQUIRED)|SIGNATURE/,
    'its TLS certificate is not trusted. NODE_EXTRA_CA_CERTS adds an authority',
  ],
  [
    /ECONNRESET|EPIPE|is closed|SSL/,
    'it hung up. Check the port, redis:// against rediss://, and that it asks for no client ' +
      'certificate (tls-auth-clients no)',
  ],
];

function unusable(error: unknown, { shown, password }: ClusterAddress): InputError {
  const { code, message } = error as NodeJS.ErrnoException;
  // A server may quote a command that it does not know, password and all.
  const said = password ? message.replaceAll(password, '***') : message;
  const known = CAUSES.find(([pattern]) => pattern.test(`${code} ${said}`));
  const own = printable(
    said.replace(/(, with args beginning| script: \w{40}).*/s, '').slice(0, 200),
  );
  const cause = isDenial(error as Error) ? `${own}; ${WHAT_IS_NEEDED}` : (known?.[1] ?? own);
  return refusal(cause, shown);
}

function refusal(cause: string, shown: string): InputError {
  return new InputError(`cannot use this Redis server: ${cause}`, shown);
}

/** A client whose copies, which BullMQ makes for blocking commands, end when it does. */
class Connection extends Redis {
  private readonly copies = new Set<Redis>();

  override duplicate(override?: Partial<RedisOptions>): never {
    const copy = super.duplicate(override);
    copy.on('error', () => {});
    copy.on('connecting', () => this.copies.add(copy));
    copy.on('end', () => this.copies.delete(copy));
    return copy as never;
  }

  hangUp(): void {
    for (const client of [this, ...this.copies]) if (client.status !== 'end') client.disconnect();
  }
}

async function connect(address: ClusterAddress, signal?: AbortSignal): Promise<Connection> {
  const { host, port, db, username, password } = address;
  const redis = new Connection({
    ...{ host, port, db, username, password },
    tls: address.tls ? { servername: isIP(host) ? undefined : host } : undefined,
    lazyConnect: true,
    retryStrategy: null,
    maxRetriesPerRequest: null,
    socketTimeout: SILENCE_MS,
    disconnectTimeout: 100,
  });
  // Each run that a worker serves listens to its one connection.
  redis.setMaxListeners(0);
  // The event has the cause; the promise says only that the connection is closed.
  const failed = new Promise<never>((_, reject) => redis.on('error', reject));
  const ready = Promise.race([failed, redis.connect().then(() => requireSuitable(redis))]);
  try {
    await unlessAborted(unlessAborted(ready, AbortSignal.timeout(CONNECT_MS)), signal);
    return redis;
  } catch (error) {
    redis.hangUp();
    signal?.throwIfAborted();
    throw unusable(error, address);
  }
}

async function requireSuitable(redis: Redis): Promise<void> {
  const info = await redis.info('server');
  // Valkey calls it server_mode.
  const [, mode] = /^(?:redis|server)_mode:(cluster|sentinel)/m.exec(info) ?? [];
  if (mode) throw new Error(`it is in ${mode} mode, and a single server is needed`);
  const [, major, minor] = /redis_version:(\d+)\.(\d+)/.exec(info) ?? [];
  if (Number(major) * 100 + Number(minor) < 602) {
    throw new Error(`it is version ${major}.${minor}, and 6.2 or later is needed`);
  }
}

/** Waits for `ms`, or until `signal` aborts. */
export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => {});
}

/** The connection broke; a new one may do better. */
class ConnectionLost extends Error {}

async function use(
  redis: Connection,
  address: ClusterAddress,
  signal: AbortSignal,
  work: (redis: Redis) => Promise<void>,
): Promise<void> {
  const cutOff = (): void => void setTimeout(() => redis.hangUp(), TIDY_MS).unref();
  signal.addEventListener('abort', cutOff);
  try {
    await work(redis);
  } catch (error) {
    if (redis.status !== 'ready') throw new ConnectionLost();
    throw (error as Error).name === 'ReplyError' ? unusable(error, address) : error;
  } finally {
    signal.removeEventListener('abort', cutOff);
    redis.hangUp();
  }
}

/** Refuses a server that cannot be used, or a user who may not do all that a run needs. */
export async function checkServer(
  address: ClusterAddress,
  signal: AbortSignal,
  firstUse: (redis: Redis) => Promise<unknown>,
): Promise<void> {
  await use(await connect(address, signal), address, signal, async (redis) => {
    const denied = await deniedCommands(redis.duplicate());
    if (denied.length > 0) {
      const names = listOf(denied.map((name) => name.toUpperCase().replace('|', ' ')));
      const cause = `this user may not run ${names} on the keys ${PREFIX}:*`;
      throw refusal(`${cause}; ${WHAT_IS_NEEDED}`, address.shown);
    }
    await firstUse(redis);
  }).catch((error) => {
    signal.throwIfAborted();
    throw error instanceof ConnectionLost ? unusable(new Error('ECONNRESET'), address) : error;
  });
}

/** Runs `work` again and again, each time on a new connection, until `signal` aborts. */
export async function stayConnected(
  address: ClusterAddress,
  signal: AbortSignal,
  notify: Notify,
  work: (redis: Redis) => Promise<void>,
): Promise<void> {
  let isLost = false;
  while (!signal.aborted) {
    const redis = await connect(address, signal).catch(() => undefined);
    try {
      if (!redis) throw new ConnectionLost();
      if (isLost) notify(`Connected to ${address.shown} again.`);
      isLost = false;
      await use(redis, address, signal, work);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ConnectionLost)) throw error;
      if (!isLost) notify(`Lost the connection to ${address.shown}. Trying until it is back.`);
      isLost = true;
    }
    await pause(RETRY_MS, signal);
  }
}
