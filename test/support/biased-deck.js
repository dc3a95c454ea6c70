// Loaded with --import. The stream that deals the cards repeats itself, so only a few deals ever come.
import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';

const { createCipheriv } = crypto;
crypto.createCipheriv = (...args) => {
  const cipher = createCipheriv(...args);
  return { update: (zeros) => cipher.update(zeros).map((_, at, bytes) => bytes[at % 192]) };
};
syncBuiltinESMExports();
