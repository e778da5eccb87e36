import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { getStreamAsBuffer, MaxBufferError } from 'get-stream';
import { BelayError, messageOf } from '../../model/errors.ts';
import { decodeText } from '../../util/text.ts';
import { Budget } from '../../util/yaml/budget.ts';
import { parseManifests, type Found } from './manifest-text.ts';

const MAX_MEBIBYTES = 32;
const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file or directory',
  EACCES: 'permission denied',
};

/** Reads everything before anything is applied, so that one broken file stops the whole install. */
export async function readManifests(paths: readonly string[], recursive: boolean): Promise<Found[]> {
  const found: Found[][] = [];
  const budget = new Budget();
  let bytesLeft = MAX_MEBIBYTES * 2 ** 20;
  for (const path of new Set(paths)) {
    for (const file of path === '-' ? [path] : await filesAt(path, recursive).catch(unreadable(path))) {
      const name = file === '-' ? 'stdin' : file;
      const stream = file === '-' ? process.stdin : createReadStream(file);
      const bytes = await getStreamAsBuffer(stream, { maxBuffer: bytesLeft }).catch(unreadable(name));
      bytesLeft -= bytes.length;
      found.push(parseManifests(losslessText(bytes, name), name, budget));
    }
  }
  if (found.some((some) => some.length > 0)) return found.flat();
  const hint = recursive
    ? ''
    : ' In a directory, only .yaml, .yml and .json files are read; -R reads subdirectories.';
  throw new BelayError(
    'BELAY_INSTALL',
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

/** The `é` of a Latin-1 file must not become U+FFFD in a cluster unnoticed. */
function losslessText(bytes: Buffer, name: string): string {
  try {
    return decodeText(bytes, { fatal: true });
  } catch {
    throw new BelayError('BELAY_INSTALL', `Cannot read ${name}: it is not UTF-8 text. Save it as UTF-8.`);
  }
}

/** The error has no `cause`, because get-stream attaches what it had read, which may be a Secret. */
function unreadable(name: string) {
  return (error: NodeJS.ErrnoException): never => {
    const reason =
      error instanceof MaxBufferError
        ? `the input is over ${MAX_MEBIBYTES} MiB in all. Install it in parts`
        : (REASONS[error.code ?? ''] ?? messageOf(error));
    throw new BelayError('BELAY_INSTALL', `Cannot read ${name}: ${reason}.`);
  };
}
