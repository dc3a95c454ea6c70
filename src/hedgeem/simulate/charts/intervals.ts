import * as Plot from '@observablehq/plot';
import { axisLabel, COLOURS, legend, toSvg, VERDICT_COLOURS } from '../../../render/svg.js';
import { type CellResult, type PlayedCell, wasPlayed } from '../cell-result.js';
import { type Cells, cellRows } from './cell-rows.js';

const NARROWEST_BAND = 0.001;
const MOST_TICKS = 11;

type Figure = `${'theoretical' | 'observed'}${'Rtp' | 'Low' | 'High'}`;

/** An exact RTP stands in for the theoretical interval, since the verdict rests on it. */
const fromTarget =
  (figure: Figure) =>
  (cell: PlayedCell): number =>
    100 * (((figure.startsWith('theoretical') && cell.exactRtp) || cell[figure]) - cell.targetRtp);

/** 0, then round numbers from the band's edge outwards: 0.1, 0.3, 1, 3, or fewer if crowded. */
function ticksWithin(low: number, high: number, band: number): number[] {
  const ticks = (digits: number[]): number[] =>
    Array.from({ length: 12 }, (_, power) => digits.map((digit) => Number(`${digit}e${power - 3}`)))
      .flat()
      .filter((tick) => Math.abs(tick) >= band / 2 && tick >= low && tick <= high);
  const fine = ticks([-3, -1, 1, 3]);
  return [0, ...(fine.length <= MOST_TICKS ? fine : ticks([-1, 1]))];
}

/**
 * Each cell's theoretical and observed intervals against its target band. The scale is linear in
 * the band and logarithmic outside it, so that a miss of 10 points and one of 0.01 both show.
 */
export function intervalChart(cells: Cells, shown = cells): string {
  const { frame, stripes, names } = cellRows(cells, shown);
  const all = cells.filter(wasPlayed);
  const played = shown.filter(wasPlayed);
  const bands = cells.map(({ tolerance }) => Math.max(NARROWEST_BAND, 100 * tolerance));
  const [band, reach] = [Math.min(...bands), 2 * Math.max(...bands)];
  const lows = [...all.map(fromTarget('observedLow')), ...all.map(fromTarget('theoreticalLow'))];
  const highs = [...all.map(fromTarget('observedHigh')), ...all.map(fromTarget('theoreticalHigh'))];
  const domain = [1.2 * Math.min(-reach, ...lows), 1.2 * Math.max(reach, ...highs)];
  const colour = (cell: CellResult): string => VERDICT_COLOURS[cell.verdict];
  const interval = (kind: 'theoretical' | 'observed'): Plot.RuleYOptions => ({
    y: 'cell',
    x1: fromTarget(`${kind}Low`),
    x2: fromTarget(`${kind}High`),
  });
  const point = (figure: Figure): Plot.DotOptions => ({ y: 'cell', x: fromTarget(figure) });

  return toSvg("Each cell's RTP against its target band", {
    ...frame,
    color: { type: 'identity' },
    x: {
      type: 'symlog',
      constant: band,
      domain,
      ticks: ticksWithin(domain[0], domain[1], band),
      tickFormat: (tick: number) => (tick > 0 ? `+${tick}` : String(tick)),
      ...axisLabel('RTP less the target, in points (compressed away from the target)'),
      grid: true,
    },
    marks: [
      stripes,
      Plot.barX(shown, {
        y: 'cell',
        x1: (cell) => -100 * cell.tolerance,
        x2: (cell) => 100 * cell.tolerance,
        fill: COLOURS.band,
      }),
      Plot.ruleX([0], { stroke: COLOURS.green, strokeOpacity: 0.5 }),
      Plot.ruleY(played, { ...interval('observed'), stroke: COLOURS.grey, dy: 4 }),
      Plot.dot(played, { ...point('observedRtp'), r: 1.8, fill: COLOURS.grey, dy: 4 }),
      Plot.ruleY(played, { ...interval('theoretical'), stroke: colour, strokeWidth: 3, dy: -2 }),
      Plot.dot(played, { ...point('theoreticalRtp'), r: 3.2, fill: colour, dy: -2 }),
      names((cell) => cell.verdict, colour),
      legend([
        { label: 'target band', colour: COLOURS.band },
        { label: 'observed', colour: COLOURS.grey },
        { label: 'exact or theoretical: passes', colour: VERDICT_COLOURS.PASS },
        { label: 'fails', colour: VERDICT_COLOURS.FAIL },
        { label: 'inconclusive', colour: VERDICT_COLOURS.INCONCLUSIVE },
      ]),
    ],
  });
}
