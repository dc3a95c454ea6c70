import { COLOURS, VERDICT_COLOURS } from '../svg.js';

export const STYLE = `
* { box-sizing: border-box; print-color-adjust: exact; }
html { font-size: 14px; }
body { max-width: 1080px; margin: 0 auto; padding: 1.5rem; background: #fff; color: ${COLOURS.ink};
  font-family: system-ui, sans-serif; line-height: 1.45; overflow-wrap: break-word; }
h1 { margin: 0; font-size: 1.7rem; }
h2 { margin: 2rem 0 0.5rem; padding-bottom: 0.2rem; border-bottom: 2px solid; font-size: 1.2rem; }
h3 { margin: 1.6rem 0 0.3rem; font-size: 1rem; }
p, ul, dl { margin: 0.5rem 0; }
ul { padding-left: 1.2rem; }
a { color: ${COLOURS.blue}; }
nav a { margin-right: 1rem; }
.note, dt, footer { color: #52606d; }
.note, li, dl, footer { font-size: 0.9rem; }
footer { margin-top: 2rem; }
.PASS { color: ${VERDICT_COLOURS.PASS}; }
.FAIL, .warning { color: ${VERDICT_COLOURS.FAIL}; }
.INCONCLUSIVE { color: ${VERDICT_COLOURS.INCONCLUSIVE}; }
.banner { padding: 0.5rem 0.8rem; border-left: 5px solid; background: #f5f7fa; }
.banner span { color: ${COLOURS.ink}; }
.table { margin: 0.7rem 0; }
table { width: 100%; border-collapse: collapse; font-size: 0.85rem; font-variant-numeric: tabular-nums; }
th, td { padding: 0.2rem 0.45rem; text-align: right; }
th { position: sticky; top: 0; background: #e9edf1; vertical-align: bottom; }
td { border-bottom: 1px solid #e4e7eb; vertical-align: top; white-space: nowrap; }
article table:not(:has(.prose)) { width: auto; min-width: 40%; }
.text, .prose { text-align: left; white-space: normal; }
td.text:first-child { white-space: nowrap; }
.prose { min-width: 9rem; overflow-wrap: anywhere; }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 0.1rem 1.2rem; }
dd { margin: 0; }
figure { margin: 0.7rem 0; }
figcaption { font-size: 0.85rem; font-weight: 600; }
svg { display: block; width: 100%; height: auto; }
.sideBySide { display: grid; grid-auto-flow: column; grid-auto-columns: minmax(0, 1fr); gap: 0.5rem 1.5rem;
  align-items: start; }
.sideBySide figure { max-width: 420px; }
.sideBySide article .table table:not(:has(.prose)) { width: 100%; }
@media screen and (max-width: 1000px) {
  .table, section > figure { overflow-x: auto; }
  section > figure svg { min-width: 760px; }
  .sideBySide { grid-auto-flow: row; grid-template-columns: repeat(auto-fit, minmax(280px, 1fr)); }
}
@page { margin: 12mm; @bottom-right { content: counter(page) " of " counter(pages); font: 8pt sans-serif; } }
@media print {
  html { font-size: 10px; }
  body { max-width: none; padding: 0; }
  nav { display: none; }
  a { color: inherit; text-decoration: none; }
  th { position: static; }
  h2, h3, h2 + p { break-after: avoid; }
  tr, li, figure, article, .group { break-inside: avoid; }
}
`;
