// The PDF is a pure function of the certificate, so that a verifier can draw it again.
import { batteryView } from '../../audit/shuffle/view.js';
import { payTables } from '../../hedgeem/simulate/par-sheet/pay-tables.js';
import { list, paragraph, section, verdictWord } from '../../render/blocks.js';
import { pdfOf, type Report } from '../../render/pdf/document.js';
import type { Draft } from '../certificate.js';
import { realSoftware } from './evidence.js';
import { frontPage, issueTime, verdictScope } from './front-page.js';
import { gameRules } from './game-rules.js';
import { headlines } from './headlines.js';
import { jurisdictions } from './jurisdictions.js';
import { CERTIFICATE_METHOD, limits, reproduction } from './method.js';
import { parSheets } from './par-sheet.js';
import { byStage, byStrategy, singleBets } from './returns.js';

export function certificateReport(certificate: Draft): Report {
  const { scenarioHash, verdict, version, issuedAt } = certificate;
  const identity = `Texas HedgeEm RTP certificate, scenario ${scenarioHash.slice(0, 12)}`;
  return {
    title: 'Return-to-player certificate',
    subtitle:
      'Evidence for a test house or regulator, whose model can be checked by rerunning it. It is not an approval.',
    creator: `hedgeem-rtp ${version}`,
    date: new Date(issuedAt),
    footer: [
      `${identity}, ${issueTime(certificate)}: `,
      verdictWord(verdict),
      verdictScope(certificate),
    ],
    headlines: headlines(certificate),
    front: frontPage(certificate),
    sections: [
      section('The real software', realSoftware(certificate, certificate.gameVersion)),
      section('The rules as simulated', gameRules(certificate)),
      section('RTP by stage', byStage(certificate)),
      section('RTP by strategy', byStrategy(certificate)),
      section('The range of a single bet', singleBets(certificate)),
      section('Jurisdictions’ rules', jurisdictions(certificate)),
      section('Shuffle tests of the model’s dealer', [
        paragraph(
          'These are of the seed’s first deals from the model’s dealer, not an operator’s.',
        ),
        batteryView(certificate.shuffle),
      ]),
      section('Method', list(CERTIFICATE_METHOD)),
      section('Checking and reproducing it', reproduction(certificate)),
      section('What this does not attest', list(limits(certificate))),
      section('Pay table', payTables(certificate.cells, certificate.cells.length > 1)),
    ],
    appendices: parSheets(certificate),
  };
}

export function drawCertificate(certificate: Draft): Promise<Buffer> {
  return pdfOf(certificateReport(certificate));
}
