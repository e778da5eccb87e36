import { randomUUID } from 'node:crypto';
import { readdir, readFile, rename } from 'node:fs/promises';
import { join, relative, resolve } from 'node:path';
import type { Logger } from 'pino';
import { hasCode, writeAtomically } from './disk.ts';

/** Begins the name of each file that config-sync keeps for itself. */
export const RESERVED = '.config-sync';
const VERSION = 1;

/** The object that a file comes from. */
export interface Source {
  /** Such as `configmap/monitoring/dashboards`. */
  readonly id: string;
  readonly created: string;
  readonly uid?: string | undefined;
  /** The file was there already, with the right content. Until this instance writes it, it never removes it. */
  readonly found?: true | undefined;
}

interface Stored {
  readonly version: typeof VERSION;
  readonly reloadOwed: boolean;
  /** Paths are relative to FOLDER, which another container may mount elsewhere. */
  readonly files: readonly (Source & { readonly path: string })[];
}

/** What must survive a restart: which files this instance wrote, and whether the application has been told. */
export class State {
  readonly files = new Map<string, Source>();
  reloadOwed = false;
  /** The name of temporary files. It is this process's own, as replicas on one volume have the same `instance`. */
  readonly scratch: string;
  readonly #directory: string;
  readonly #name: string;
  readonly #folder: string;
  #saved: string;

  constructor(directory: string, instance: string, folder: string) {
    this.#directory = directory;
    this.#name = `${RESERVED}-${instance}.state`;
    this.scratch = `${this.#name}.${randomUUID().slice(0, 8)}.tmp`;
    this.#folder = folder;
    this.#saved = this.#text();
  }

  /** Whether a process of this instance made that temporary file. */
  isScratch(name: string): boolean {
    return name.startsWith(this.#name) && name.endsWith('.tmp');
  }

  async load(log: Logger): Promise<void> {
    const path = join(this.#directory, this.#name);
    const text = await readFile(path, 'utf8').catch((error: unknown) => {
      if (!hasCode(error, 'ENOENT')) throw error;
    });
    if (text === undefined) return;
    const stored = parse(text);
    if (typeof stored === 'number') {
      throw new Error(
        `${path} has version ${stored}, and this config-sync reads version ${VERSION}. ` +
          'Run the newer config-sync, or delete that file and the files that it lists.',
      );
    }
    if (!stored) {
      await rename(path, `${path}.damaged`);
      return log.warn(
        `${path} is damaged, and was set aside. Only files that match an object are taken over.`,
      );
    }
    for (const { path: file, id, created, uid, found } of stored.files)
      this.files.set(resolve(this.#folder, file), { id, created, uid, found });
    this.reloadOwed = stored.reloadOwed;
    this.#saved = this.#text();
  }

  /** No change, no write. */
  async save(): Promise<void> {
    const text = this.#text();
    if (text === this.#saved) return;
    await writeAtomically(join(this.#directory, this.#name), text, { scratch: this.scratch, mode: 0o644 });
    this.#saved = text;
  }

  /** The files of the other instances that keep their state here. */
  async filesOfOthers(): Promise<Set<string>> {
    const names = await readdir(this.#directory).catch(() => []);
    const paths = new Set<string>();
    for (const name of names) {
      if (!name.startsWith(RESERVED) || !name.endsWith('.state') || name === this.#name) continue;
      const stored = parse(await readFile(join(this.#directory, name), 'utf8').catch(() => ''));
      if (typeof stored === 'object')
        for (const { path } of stored.files) paths.add(resolve(this.#folder, path));
    }
    return paths;
  }

  #text(): string {
    const files = [...this.files].map(([path, source]) => ({
      path: relative(this.#folder, path),
      ...source,
    }));
    return `${JSON.stringify({ version: VERSION, reloadOwed: this.reloadOwed, files } satisfies Stored)}\n`;
  }
}

/** The state, or the number of a later version, or nothing if it is damaged. */
function parse(text: string): Stored | number | undefined {
  try {
    const stored = JSON.parse(text.trim()) as Stored;
    if (Number.isInteger(stored.version) && stored.version > VERSION) return stored.version;
    const sound = stored.files.every(({ path, id, created }) =>
      [path, id, created].every((each) => typeof each === 'string'),
    );
    return sound && stored.version === VERSION && typeof stored.reloadOwed === 'boolean' ? stored : undefined;
  } catch {
    return undefined;
  }
}
