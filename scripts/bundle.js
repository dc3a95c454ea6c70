// Copies the command line's modules into a few files in dist/bundle/. Node takes longer to load a
// hundred small modules than `rtp` takes to answer. The library, the threads and the tests use dist/.
import { readdirSync } from 'node:fs';
import { isAbsolute, relative, resolve } from 'node:path';
import { build } from 'rolldown';

const DIST = resolve('dist');

/** Every module that is loaded by a path worked out at run time. */
const entries = () => [
  'cli/main.js',
  ...readdirSync('dist/cli/commands').flatMap((name) =>
    name.endsWith('.js') ? `cli/commands/${name}` : [],
  ),
  'files/setting-table.js',
  'audit/conform/module-host.js',
];

/** Each module keeps the address that it would have as a file of its own in dist/bundle/. */
const ownAddresses = {
  name: 'own-addresses',
  transform(code, id) {
    const path = `dist/bundle/${relative(DIST, id).replaceAll('\\', '/')}`;
    const address = `new URL('${path}', import.meta.resolve('#package')).href`;
    return code.replaceAll('import.meta.url', address);
  },
};

/** A browser needs it imported, but loading it would slow every command, and only an error uses it. */
const lazyDistance = {
  name: 'lazy-distance',
  transform: (code) =>
    code.replace(
      "import { distance } from 'fastest-levenshtein';",
      `import { load as loadLater } from ${JSON.stringify(resolve(DIST, 'core/package.js'))};\n` +
        "const distance = (a, b) => loadLater('fastest-levenshtein').distance(a, b);",
    ),
};

/** A chunk of all that an entry imports at once, and that no earlier chunk has. */
const importedBy = (name, entry) => ({ name, test: (id) => id === resolve(DIST, entry) });

export async function bundle() {
  await build({
    input: Object.fromEntries(entries().map((path) => [path.slice(0, -3), `dist/${path}`])),
    platform: 'node',
    external: (id) => !id.startsWith('.') && !isAbsolute(id) && !id.startsWith('dist/'),
    plugins: [ownAddresses, lazyDistance],
    checks: { ineffectiveDynamicImport: false },
    output: {
      dir: 'dist/bundle',
      // The shell imports its commands from its own folder.
      chunkFileNames: ({ name }) => (name === 'shell' ? 'cli/shell.js' : '[name]-[hash].js'),
      codeSplitting: {
        groups: [importedBy('shell', 'cli/main.js'), importedBy('game', 'cli/commands/rtp.js')],
      },
    },
  });
}
