// All that a certificate's verdict rests on.
import type { Evidence } from './evidence/evidence.js';
import type { Ruling } from './jurisdictions/judge.js';
import type { Profile } from './jurisdictions/profile.js';
import type { Measurements } from './measurements.js';

/** What the issuer brings, beside the scenario. No rerun of the model gives these. */
export interface Submission {
  jurisdictions: Profile[];
  /** Results from elsewhere. */
  evidence: Evidence[];
}

export interface Grounds extends Measurements, Submission {
  rulings: Ruling[];
}
