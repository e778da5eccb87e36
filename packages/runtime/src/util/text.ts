import { loadEncoding } from './on-demand.cjs';

/**
 * The text of a file that a person saved: UTF-8, or UTF-16 with a byte order mark, as Windows PowerShell's `>` writes
 * it. A byte that is not valid becomes U+FFFD, or with `fatal` throws.
 */
export function decodeText(bytes: Uint8Array, options?: { fatal: boolean }): string {
  const { getBOMEncoding, TextDecoder } = loadEncoding();
  return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', options).decode(bytes);
}
