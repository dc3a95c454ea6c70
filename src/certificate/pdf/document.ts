// The PDF is a pure function of the certificate, so that a verifier can draw it again.
import type { Content } from 'pdfmake/interfaces.js';
import type { Draft } from '../certificate.js';
import { heading, INK, MARGIN, MUTED, subheading, together, verdictWord, words } from './blocks.js';
import { renderPdf } from './engine.js';
import { frontPage, issueTime } from './front-page.js';
import { gameRules } from './game-rules.js';
import { jurisdictions } from './jurisdictions.js';
import { limits, method, reproduction } from './method.js';
import { parSheet } from './par-sheet.js';
import { byStage, byStrategy, observed, singleBets } from './returns.js';
import type { Section } from './section.js';
import { shuffleTests } from './shuffle.js';

function sectionsOf(certificate: Draft): Section[] {
  return [
    gameRules(certificate),
    byStage(certificate),
    byStrategy(certificate),
    singleBets(certificate),
    observed(certificate),
    ...jurisdictions(certificate),
    shuffleTests(certificate),
    method(),
    reproduction(certificate),
    limits(),
  ];
}

/** A table of so few rows goes to the next page whole, with its heading. */
const ROWS_ON_A_PAGE = 40;

function contents(): Content {
  return { toc: { title: subheading('Contents') }, fontSize: 8.5, unbreakable: true };
}

function numberedSections(certificate: Draft): Content[] {
  // The table of several cells may run on to page two, which is then not left half empty.
  const alone = certificate.cells.length === 1;
  return sectionsOf(certificate).map(({ title, opening, body, runsOn }, index) => {
    const head = { ...heading(`${index + 1}. ${title}`), tocItem: true };
    const kept = !runsOn && certificate.cells.length <= ROWS_ON_A_PAGE ? 1 : 0;
    return {
      stack: [together(head, opening, ...body.slice(0, kept)), ...body.slice(kept)],
      pageBreak: alone && index === 0 ? 'before' : undefined,
    };
  });
}

function parSheets({ cells, strategies }: Draft): Content[] {
  const several = cells.length > 1;
  return cells.map((cell) => ({
    pageBreak: 'before',
    stack: [
      {
        ...heading(
          `Appendix: PAR sheet${several ? ` for cell ${cell.cell} of ${cells.length}` : ''}`,
        ),
        tocItem: cell.cell === 1,
      },
      parSheet(cell, several ? strategies.filter((row) => row.cell === cell.cell) : undefined),
    ],
  }));
}

function footer(certificate: Draft, page: number, pages: number): Content {
  const identity = `Texas HedgeEm RTP certificate, scenario ${certificate.scenarioHash.slice(0, 12)}`;
  return {
    columns: [
      {
        text: [words(`${identity}, ${issueTime(certificate)}: `), verdictWord(certificate.verdict)],
      },
      { ...words(`Page ${page} of ${pages}`, { alignment: 'right' }), width: 90 },
    ],
    fontSize: 7.5,
    color: MUTED,
    margin: [MARGIN, 16, MARGIN, 0],
  };
}

export function drawCertificate(certificate: Draft): Promise<Buffer> {
  return renderPdf({
    info: {
      title: 'Texas HedgeEm: return-to-player certificate',
      creator: `hedgeem-rtp ${certificate.version}`,
      creationDate: new Date(certificate.issuedAt),
    },
    language: 'en-GB',
    pageSize: 'A4',
    pageMargins: [MARGIN, 42, MARGIN, MARGIN],
    defaultStyle: { fontSize: 9, lineHeight: 1.12, color: INK },
    footer: (page, pages) => footer(certificate, page, pages),
    content: [
      ...frontPage(certificate),
      contents(),
      ...numberedSections(certificate),
      ...parSheets(certificate),
    ],
  });
}
