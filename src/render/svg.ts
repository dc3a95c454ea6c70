// What every chart shares: colours, and the step from Plot's options to a standalone SVG.
import * as Plot from '@observablehq/plot';
// The same library as `linkedom`, in one file, which loads in a fraction of the time.
import { parseHTML } from 'linkedom/worker';
import type { Verdict } from '../stats/checks.js';

/** After Okabe and Ito's palette, which stays distinct with any common colour blindness. */
export const COLOURS = {
  ink: '#1f2933',
  grey: '#7b8794',
  blue: '#0072b2',
  sky: '#56b4e9',
  green: '#00795a',
  orange: '#e69f00',
  red: '#c23b00',
  purple: '#cc79a7',
  band: '#cdebdf',
  funnel: '#dcecf7',
} as const;

export const VERDICT_COLOURS: Readonly<Record<Verdict, string>> = {
  PASS: COLOURS.green,
  FAIL: COLOURS.red,
  INCONCLUSIVE: '#9a6700',
};

/** Charts of many cells fill a page's width, and charts of one cell a third of it. */
export const WIDE = 900;
export const ONE_CELL = { width: 340, height: 230, marginTop: 26, marginBottom: 36 } as const;

const { document } = parseHTML('<html></html>');

/** @param description For screen readers. It must hold no text of the user's. */
export function toSvg(description: string, options: Plot.PlotOptions): string {
  const svg = Plot.plot({ document, ariaLabel: description, ...options });
  svg.querySelector('style')?.remove();
  svg.removeAttribute('class');
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  svg.setAttribute('role', 'img');
  // PDF writers know no `currentColor`. Only tags are rewritten: in text, `<` is escaped.
  return svg.outerHTML.replace(/<[^>]+>/g, (tag: string) =>
    tag.replaceAll('currentColor', COLOURS.ink).replace(/(\.\d\d)\d+/g, '$1'),
  );
}

export interface LegendEntry {
  label: string;
  colour: string;
}

/** A guess in pixels, since no browser is there to measure text. */
export const CHARACTER_WIDTH = 5.9;

/** A key along the top of the frame. Plot's own legends are HTML, outside the SVG. */
export function legend(entries: readonly LegendEntry[], dy = -16): Plot.Markish[] {
  let dx = 4;
  return entries.flatMap(({ label, colour }) => {
    const place = { frameAnchor: 'top-left', dx, dy } as const;
    dx += 22 + CHARACTER_WIDTH * label.length;
    return [
      Plot.dot([0], { ...place, symbol: 'square', r: 4.5, fill: colour }),
      Plot.text([label], { ...place, dx: place.dx + 8, lineAnchor: 'middle' }),
    ];
  });
}

export function axisLabel(label: string): Plot.ScaleOptions {
  return { label, labelAnchor: 'center', labelArrow: 'none' };
}
