// Ed25519 keys and signatures. No message here ever quotes what a key file holds.

import { createPrivateKey, createPublicKey, type KeyObject, sign, verify } from 'node:crypto';
import { InputError } from '../core/errors.js';
import { sha256 } from '../core/sha256.js';
import { readTextFile } from '../files/text-file.js';

export const PASSPHRASE_VARIABLE = 'HEDGEEM_RTP_KEY_PASSPHRASE';

const LARGEST_KEY_FILE = 16_384;
const MAKE_PRIVATE = 'Make one with: openssl genpkey -algorithm ed25519 -out private.pem';
const MAKE_PUBLIC = 'Make one with: openssl pkey -in private.pem -pubout -out public.pem';

/** Who signed, as the certificate records it. */
export interface Signer {
  algorithm: 'Ed25519';
  /** SubjectPublicKeyInfo in base64: the middle line of a PEM file. */
  publicKey: string;
}

/** The PEM text of a key file, without the indents and blank lines that pasting adds. */
function readPem(path: string, flag: string, fix: string): string {
  if (/-----BEGIN|^MC4CAQAw/.test(path)) {
    throw new InputError('it takes the name of a file, not the key itself.', flag);
  }
  const notPem = new InputError(`it is not a key in PEM form. ${fix}`, path);
  const pem = readTextFile(path, LARGEST_KEY_FILE).replace(/\s*\n\s*/g, '\n');
  if (!pem.includes('-----BEGIN ')) throw notPem;
  return pem.trim();
}

function loadEd25519(path: string, load: () => KeyObject, otherwise: string): KeyObject {
  let key: KeyObject;
  try {
    key = load();
  } catch {
    throw new InputError(otherwise, path);
  }
  if (key.asymmetricKeyType === 'ed25519') return key;
  const kind = key.asymmetricKeyType?.toUpperCase();
  throw new InputError(`it holds an ${kind} key, and certificates are signed with Ed25519.`, path);
}

export function readPrivateKey(path: string, passphrase = ''): KeyObject {
  const pem = readPem(path, '--private-key', MAKE_PRIVATE);
  const fault = pem.includes('BEGIN ENCRYPTED')
    ? `the key is encrypted. Put its right passphrase in ${PASSPHRASE_VARIABLE}.`
    : `it is not a private key in PKCS #8 form. ${MAKE_PRIVATE}`;
  return loadEd25519(path, () => createPrivateKey({ key: pem, passphrase }), fault);
}

export function readPublicKey(path: string): KeyObject {
  const pem = readPem(path, '--public-key', MAKE_PUBLIC);
  if (pem.includes('PRIVATE KEY')) {
    throw new InputError(`it is a private key, and a public one is needed. ${MAKE_PUBLIC}`, path);
  }
  return loadEd25519(path, () => createPublicKey(pem), `it is not a public key. ${MAKE_PUBLIC}`);
}

/** Takes either half of a key, and records only the public one. */
export function signerOf(key: KeyObject): Signer {
  const publicKey = key.type === 'private' ? createPublicKey(key) : key;
  const der = publicKey.export({ type: 'spki', format: 'der' });
  return { algorithm: 'Ed25519', publicKey: der.toString('base64') };
}

/** What `openssl pkey -pubin -outform DER | sha256sum` prints. */
export function fingerprintOf({ publicKey }: Signer): string {
  return sha256(Buffer.from(publicKey, 'base64'));
}

export function signatureOf(message: string, privateKey: KeyObject): Buffer {
  return sign(null, Buffer.from(message), privateKey);
}

export function isSignedBy(signer: Signer, message: Buffer, signature: Buffer): boolean {
  try {
    const der = Buffer.from(signer.publicKey, 'base64');
    const key = createPublicKey({ key: der, type: 'spki', format: 'der' });
    return key.asymmetricKeyType === 'ed25519' && verify(null, message, key, signature);
  } catch {
    // The certificate's public key is malformed.
    return false;
  }
}
