// Loaded with --import. It plants a fault in design's search, which then lets each price stray a count
// past the limits. The search never does so by itself, and only the checks stand in its way.
import { register } from 'node:module';

async function load(url, context, nextLoad) {
  const loaded = await nextLoad(url, context);
  if (!url.endsWith('/design.js')) return loaded;
  const source = String(loaded.source)
    .replace('Number(lowest)', 'Number(lowest) - 1')
    .replace('Number(highest)', 'Number(highest) + 1');
  return { ...loaded, source };
}

register(`data:text/javascript,${encodeURIComponent(`export ${load}`)}`);
