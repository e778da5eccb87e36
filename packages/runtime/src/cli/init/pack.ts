import { exec } from 'node:child_process';
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

const PACKAGE = join(import.meta.dirname, '../../..');

/** A tarball of the running copy of the package. With it, a project installs and builds its image with no registry. */
export async function packRuntime(): Promise<Buffer> {
  const folder = await mkdtemp(join(tmpdir(), 'belay-pack-'));
  try {
    const text = await readFile(join(PACKAGE, 'package.json'), 'utf8');
    const { scripts, devDependencies, ...manifest } = JSON.parse(text) as Record<string, unknown>;
    // Run from its sources, the package has no dist, or a stale one.
    if (import.meta.filename.endsWith('.ts')) await npm('run build', PACKAGE);
    // From a copy, because pnpm makes hard links of equal files, and npm does not unpack those.
    for (const name of ['dist', 'templates', 'README.md'])
      await cp(join(PACKAGE, name), join(folder, name), { recursive: true });
    await writeFile(join(folder, 'package.json'), JSON.stringify(manifest, undefined, 2));
    await npm('pack --pack-destination=. --dry-run=false', folder);
    return await readFile(join(folder, `belay-runtime-${String(manifest['version'])}.tgz`));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Through a shell, since npm is a batch file on Windows. No word of the command comes from the user. */
function npm(words: string, cwd: string): Promise<unknown> {
  return promisify(exec)(`npm ${words} --offline --no-update-notifier --loglevel=error`, { cwd });
}
