import { VERIFY_CLAIM } from '../../certificate/verify/claim.js';
import { VERIFY_OPTIONS, verifyCertificate } from '../../certificate/verify/verify.js';
import { verificationView } from '../../certificate/verify/view.js';
import { WORKERS } from '../../settings/run-options.js';
import { declareCommand } from '../command.js';
import { CLUSTER_FLAG, VERDICT_FLAGS } from '../flags.js';
import { withRunner } from '../running.js';

export const define = declareCommand({
  description:
    "Check a certificate's hashes and signature, rerun its scenario and compare every figure. " +
    'Exit 0 needs a genuine certificate that certifies a PASS.',
  claims: [VERIFY_CLAIM],
  arguments: { '<folder>': 'the folder that certify wrote' },
  options: { ...VERIFY_OPTIONS, ...VERDICT_FLAGS, workers: WORKERS, cluster: CLUSTER_FLAG },
  examples: ['verify cert', 'verify cert --public-key public.pem'],
  async run({ args: [folder], options }) {
    const result = await verifyCertificate(folder, {
      publicKey: options.publicKey,
      lendRunner: options.quick ? undefined : (work) => withRunner(options, work),
    });
    return {
      title: `verify ${folder}`,
      result,
      checks: result.checks,
      view: () => verificationView(result),
    };
  },
});
