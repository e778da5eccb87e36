import { loadEncoding } from './on-demand.cjs';

/**
 * The text of a file that a person saved: UTF-8, or UTF-16 with a byte order mark, as Windows PowerShell's `>` writes
 * it. This is the Encoding Standard's "decode", so a byte that is not valid becomes U+FFFD.
 */
export function decodeText(bytes: Uint8Array): string {
  return loadEncoding().legacyHookDecode(bytes);
}
