import { isPartOfCertificate } from '../certificate/files.js';
import * as guard from '../files/guard.js';

/** Guards one command's inputs and outputs, and any certificate that it might write into. */
export const guardFiles = (): (() => void) =>
  guard.guardFiles((path) => isPartOfCertificate(path) && 'is part of a certificate');
