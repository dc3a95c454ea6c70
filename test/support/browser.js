import { execFileSync, spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { preview } from 'vite';

const VITE = fileURLToPath(new URL('../../node_modules/vite/bin/vite.js', import.meta.url));
const FLAGS =
  '--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync';

/** Runs `vite build` with no settings, as its user would. */
export function viteBuild(cwd) {
  const env = { ...process.env, NODE_ENV: 'production', NO_COLOR: '1' };
  return spawnSync(process.execPath, [VITE, 'build'], { cwd, env, encoding: 'utf8' });
}

/** Serves a built project on localhost, and lends `work` a new Chromium and the page's address. */
export async function inChromium(root, work) {
  const server = await preview({
    root,
    logLevel: 'silent',
    preview: { host: '127.0.0.1', port: 0 },
  });
  let browser;
  try {
    const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], {
      encoding: 'utf8',
    }).trim();
    browser = await chromium.launch({ executablePath, args: FLAGS.split(' ') });
    return await work(browser, server.resolvedUrls.local[0]);
  } finally {
    await browser?.close();
    await server.close();
  }
}
