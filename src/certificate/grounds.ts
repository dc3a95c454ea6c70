// All that a certificate's verdict rests on.
import type { RealSoftware } from './evidence/together.js';
import type { Profile } from './jurisdictions/profile.js';
import type { Ruling } from './jurisdictions/ruling.js';
import type { Measurements } from './measurements.js';

/** What the issuer brings, beside the scenario. No rerun of the model gives these. */
export interface Submission extends RealSoftware {
  jurisdictions: Profile[];
}

export interface Grounds extends Measurements, Submission {
  rulings: Ruling[];
}
