// The PDF is a pure function of the certificate, so that a verifier can draw it again.
import type { Content } from 'pdfmake/interfaces.js';
import type { Draft } from '../certificate.js';
import { heading, INK, MARGIN, MUTED, together, verdictWord, words } from './blocks.js';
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

function parSheets({ cells, strategies }: Draft): Content[] {
  const several = cells.length > 1;
  return cells.map((cell) => ({
    pageBreak: 'before',
    stack: [
      heading(`Appendix: PAR sheet${several ? ` for cell ${cell.cell}` : ''}`),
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
  const sections = sectionsOf(certificate).map((section, index) => {
    const title = `${index + 1}. ${section.title}`;
    return { ...section, title };
  });
  const body = sections.map(
    ({ title, opening, body }, index): Content => ({
      stack: [together(heading(title), opening), ...body],
      pageBreak: index === 0 ? 'before' : undefined,
    }),
  );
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
    content: [...frontPage(certificate), ...body, ...parSheets(certificate)],
  });
}
