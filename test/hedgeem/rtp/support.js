import { rtpOf } from '../../../dist/hedgeem/rtp/rtp.js';
import { readScenario } from '../../../dist/hedgeem/settings/scenario.js';
import { openScenario } from '../../../dist/settings/source.js';
import { runnerHere } from '../../support/runner.js';

/** What `rtp --json` gives for a scenario's keys, worked out on this thread. */
export const rtpHere = (keys, ...further) =>
  rtpOf(readScenario(openScenario({ seed: 'test', ...keys })), (work) => work(runnerHere), further);

export const rtpCell = async (keys) => (await rtpHere(keys)).cells[0];
