import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../../model/errors.ts';
import { parseManifests, type Budget, type Found } from './manifest-text.ts';

const MAX_MEBIBYTES = 32;
const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file or directory',
  EACCES: 'permission denied',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'it is not UTF-8 text. Save it as UTF-8',
};

/** Reads everything before anything is applied, so that one broken file stops the whole install. */
export async function readManifests(paths: readonly string[], recursive: boolean): Promise<Found[]> {
  const found: Found[][] = [];
  const budget: Budget = { expanded: 0 };
  let bytesLeft = MAX_MEBIBYTES * 2 ** 20;
  for (const path of new Set(paths)) {
    for (const file of path === '-' ? [path] : await filesAt(path, recursive).catch(unreadable(path))) {
      const name = file === '-' ? 'stdin' : file;
      const bytes = await readAtMost(file, bytesLeft).catch(unreadable(name));
      bytesLeft -= bytes.length;
      found.push(parseManifests(decode(bytes, name), name, budget));
    }
  }
  if (found.some((some) => some.length > 0)) return found.flat();
  const hint = recursive
    ? ''
    : ' In a directory, only .yaml, .yml and .json files are read; -R reads subdirectories.';
  throw new Error(
    `There are no objects in ${paths.map((path) => (path === '-' ? 'stdin' : path)).join(', ')}.${hint}`,
  );
}

async function filesAt(path: string, recursive: boolean): Promise<string[]> {
  if (/^https?:\/\//.test(path)) throw new Error('URLs are not fetched. Download it, or pipe it to -f -');
  if (!(await stat(path)).isDirectory()) return [path];
  return (await readdir(path, { recursive, withFileTypes: true }))
    .filter((entry) => !entry.isDirectory() && /^[^.].*\.(ya?ml|json)$/i.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
}

/** A stream, since a pipe has no size to check first. */
async function readAtMost(file: string, limit: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of (file === '-'
    ? process.stdin
    : createReadStream(file)) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > limit) throw new Error(`the input is over ${MAX_MEBIBYTES} MiB in all. Install it in parts`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Windows PowerShell's `>` writes UTF-16, and kubectl reads it. */
function decode(bytes: Buffer, name: string): string {
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    return unreadable(name)(error);
  }
}

function unreadable(name: string) {
  return (cause: unknown): never => {
    const reason = REASONS[(cause as NodeJS.ErrnoException).code ?? ''] ?? messageOf(cause);
    throw new Error(`Cannot read ${name}: ${reason}.`, { cause });
  };
}
