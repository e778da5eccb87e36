import { constants } from 'node:fs';
import { link, lstat, mkdir, open, realpath, rename, rm } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';

export const hasCode = (error: unknown, ...codes: string[]) =>
  codes.includes((error as NodeJS.ErrnoException).code ?? '');

export const isWithin = (root: string, path: string) => join(path, sep).startsWith(join(root, sep));

/** Where a path leads once symbolic links are followed, even if its end does not exist yet. */
export async function realLocation(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    if (!hasCode(error, 'ENOENT')) throw error;
    // A dangling link is taken for a missing folder here. mkdir then refuses it, and never creates its target.
    return join(await realLocation(dirname(path)), basename(path));
  }
}

/** What is at a path. A link is not followed, and a file is read only if it could be equal to `content`. */
export async function inspect(path: string, content: Buffer | undefined) {
  const stats = await lstat(path).catch((error: unknown) => {
    if (!hasCode(error, 'ENOENT')) throw error;
  });
  if (!stats) return { found: 'nothing' } as const;
  if (!stats.isFile()) return { found: 'no file' } as const;
  if (stats.size !== content?.length) return { found: 'different' } as const;
  await using file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW);
  return {
    found: content.equals(await file.readFile()) ? 'equal' : 'different',
    mode: stats.mode & 0o777,
  } as const;
}

interface WriteOptions {
  /** The name of the temporary file, beside the real one. */
  readonly scratch: string;
  readonly mode: number | undefined;
  /** Fails with EEXIST if the name has been taken meanwhile. */
  readonly exclusive?: boolean;
}

/** A reader sees the old content or the new, and a failure leaves the old. */
export async function writeAtomically(
  path: string,
  content: Buffer | string,
  options: WriteOptions,
): Promise<void> {
  const scratch = join(dirname(path), options.scratch);
  await mkdir(dirname(path), { recursive: true });
  await rm(scratch, { force: true });
  try {
    {
      await using file = await open(scratch, 'wx', options.mode);
      await file.writeFile(content);
      if (options.mode !== undefined) await file.chmod(options.mode);
      await file.sync();
    }
    if (!options.exclusive) return await rename(scratch, path);
    await link(scratch, path).catch((error: unknown) => {
      // Some volumes have no hard links.
      if (!hasCode(error, 'EPERM', 'ENOTSUP', 'ENOSYS')) throw error;
      return rename(scratch, path);
    });
  } finally {
    await rm(scratch, { force: true });
  }
}
