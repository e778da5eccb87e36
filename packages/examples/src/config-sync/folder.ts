import { EventEmitter } from 'node:events';
import { chmod, mkdir, readdir, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { Claims, type Claim } from './claims.ts';
import { hasCode, inspect, isWithin, realLocation, writeAtomically } from './disk.ts';
import type { Problem, Report } from './report.ts';
import { RESERVED, State, type Source } from './state.ts';

export interface FolderSettings {
  readonly folder: string;
  readonly allowedFolders: readonly string[];
  readonly stateFolder: string;
  readonly fileMode: number | undefined;
  /** Tells apart the instances that share a folder. */
  readonly instance: string;
  /** Whether there is anyone to tell of a change. */
  readonly reloads: boolean;
}

/** A change that one file needs. Without `content`, it is removed. */
interface Step {
  readonly path: string;
  readonly source: Source;
  readonly content?: Buffer;
  readonly isNew?: boolean;
}

/** For each path that is not as it should be, why. */
type Failures = Map<string, Problem>;

export const DISK_RETRY_MS = 1000;
/** An annotation can hold 256 KiB, and resolving a path takes time with the square of its depth. */
const MAX_NAME_LENGTH = 512;

/** Something that is not ours is in the way. */
class Occupied extends Error {}
const IN_THE_WAY = [
  'EEXIST',
  'ENOTDIR',
  'EISDIR',
  'ELOOP',
  'ENOENT',
  'ENAMETOOLONG',
  'EACCES',
  'EPERM',
  'EROFS',
];

/**
 * Keeps the disk equal to the best claim on each path. One round runs at a time, and serves all the claims that
 * arrived during the one before, so a thousand objects do not cost a thousand writes of the state file.
 */
export class Folder extends EventEmitter<{ change: [] }> {
  /** Counts the rounds that changed a file. */
  revision = 0;
  readonly claims = new Claims();
  readonly #settings: FolderSettings;
  readonly #report: Report;
  /** For each object, the paths that its next attempt must settle, even if it no longer asks for them. */
  readonly #unsettled = new Map<string, string[]>();
  readonly #orphans = new Set<string>();
  #roots: string[] = [];
  #state!: State;
  #opened: Promise<void> | undefined;
  #next: { paths: Set<string>; failures: Promise<Failures> } | undefined;
  #tail: Promise<unknown> = Promise.resolve();

  constructor(settings: FolderSettings, report: Report) {
    super();
    this.#settings = settings;
    this.#report = report;
  }

  get reloadOwed(): boolean {
    return this.#state.reloadOwed;
  }

  open(): Promise<void> {
    return (this.#opened ??= this.#open());
  }

  /** The real place of a directory that an object names, or why files may not go there. */
  async locate(name: string) {
    await this.open();
    if (name.length > MAX_NAME_LENGTH)
      return { refusal: `its name has more than ${MAX_NAME_LENGTH} characters` };
    if (/\p{Cc}/u.test(name) || name.split('/').some((part) => part.startsWith(RESERVED)))
      return { refusal: 'no folder may have that name' };
    try {
      const directory = await realLocation(resolve(this.#settings.folder, name));
      if (this.#allows(directory)) return { directory };
      return { refusal: `${directory} is outside FOLDER. To allow it, add it to ALLOWED_FOLDERS` };
    } catch (error) {
      // A refusal removes the object's files, which a passing fault of the disk must not do.
      if (!hasCode(error, ...IN_THE_WAY)) throw error;
      return { refusal: `it cannot be a folder (${(error as NodeJS.ErrnoException).code})` };
    }
  }

  /** Replaces or withdraws an object's claim, and resolves to what could not be done. Call it again to retry. */
  async put(id: string, claim: Claim | undefined): Promise<Problem[]> {
    await this.open();
    const paths = [...new Set([...this.claims.replace(id, claim), ...(this.#unsettled.get(id) ?? [])])];
    const failures = await this.#settle(paths);
    const failed = paths.filter((path) => failures.has(path));
    if (failed.length > 0) this.#unsettled.set(id, failed);
    else this.#unsettled.delete(id);
    return failed.flatMap((path) => failures.get(path) ?? []);
  }

  /**
   * For after the first pass: an object that has not shown up by now went away while we were down.
   * Resolves to whether the disk has taken everything.
   */
  async finishFirstSync(): Promise<boolean> {
    await this.open();
    for (const id of this.claims.remembered())
      for (const path of this.claims.replace(id, undefined)) this.#orphans.add(path);
    const failures = await this.#settle([...this.#orphans, ...[...this.#unsettled.values()].flat()]);
    return [...failures.values()].every(({ reason }) => reason !== 'disk');
  }

  /** The revision that the application has yet to be told of, if any. Asked between two rounds. */
  owedRevision(): Promise<number | undefined> {
    return this.#inTurn(() => Promise.resolve(this.#state.reloadOwed ? this.revision : undefined));
  }

  /** The application has seen everything up to that revision. */
  markReloaded(revision: number): Promise<void> {
    return this.#inTurn(async () => {
      if (revision === this.revision) this.#state.reloadOwed = false;
      // At worst, a restart reloads once more.
      await this.#state.save().catch(() => {});
    });
  }

  async #open(): Promise<void> {
    const { folder, allowedFolders, stateFolder, instance } = this.#settings;
    await mkdir(folder, { recursive: true });
    this.#roots = await Promise.all([folder, ...allowedFolders].map(realLocation));
    this.#state = new State(stateFolder, instance, this.#roots[0]!);
    await this.#state.load(this.#report.log);
    for (const [id, entries] of Map.groupBy(this.#state.files, ([, source]) => source.id)) {
      const files = new Map(entries.map(([path]) => [path, undefined]));
      this.claims.replace(id, { ...entries[0]![1], files, remembered: true });
    }
    // A kill in the middle of a write leaves these behind.
    for (const directory of new Set([this.#roots[0]!, ...[...this.#state.files.keys()].map(dirname)])) {
      const names = (await this.#isSafe(directory)) ? await readdir(directory).catch(() => []) : [];
      for (const name of names.filter((each) => this.#state.isScratch(each)))
        await rm(join(directory, name)).catch(() => {});
    }
  }

  #settle(paths: readonly string[]): Promise<Failures> {
    const round = (this.#next ??= {
      paths: new Set(),
      failures: this.#inTurn((): Promise<Failures> => {
        this.#next = undefined;
        return this.#round(round.paths);
      }),
    });
    for (const path of paths) round.paths.add(path);
    return round.failures;
  }

  #inTurn<T>(job: () => Promise<T>): Promise<T> {
    const result = this.#tail.then(job);
    this.#tail = result.catch(() => {});
    return result;
  }

  async #round(paths: ReadonlySet<string>): Promise<Failures> {
    const state = this.#state;
    const failures: Failures = new Map();
    const steps: Step[] = [];
    let others: Promise<Set<string>> | undefined;
    for (const path of paths) {
      await this.#plan(path, () => (others ??= state.filesOfOthers())).then(
        (step) => step && steps.push(step),
        (error: Error) => failures.set(path, problemWith(path, this.#winner(path), error)),
      );
    }

    // The state goes first, so that a crash can leave neither a file that nobody owns nor a reload that nobody owes.
    const owedBefore = state.reloadOwed;
    state.reloadOwed ||= this.#settings.reloads && steps.length > 0;
    const unsaved = steps.length > 0 ? await state.save().catch((error: Error) => error) : undefined;
    let changed = false;
    // Removals go first, and go ahead without the state: they may be what frees the disk.
    for (const step of steps.sort((a, b) => Number(Boolean(a.content)) - Number(Boolean(b.content)))) {
      try {
        if (unsaved && step.isNew)
          throw new Error(`the state file, in FOLDER or STATE_FOLDER, cannot be saved: ${unsaved.message}`);
        await this.#carryOut(step);
        changed = true;
      } catch (error) {
        if (step.isNew) state.files.delete(step.path);
        failures.set(step.path, problemWith(step.path, step.source, error as Error));
      }
    }
    state.reloadOwed = owedBefore || (this.#settings.reloads && changed);
    // What this would record, a restart finds out again.
    await state.save().catch(() => {});

    for (const path of paths)
      this.#report.problems(path, [
        ...this.#clash(path),
        ...(failures.has(path) ? [failures.get(path)!] : []),
      ]);
    if (changed) {
      this.revision++;
      this.emit('change');
    }
    return failures;
  }

  async #plan(path: string, filesOfOthers: () => Promise<Set<string>>): Promise<Step | undefined> {
    const { files } = this.#state;
    const ours = files.get(path);
    const written = ours && !ours.found;
    const winner = this.#winner(path);
    const content = winner?.files.get(path)?.();
    if (winner ? !content : !ours) return undefined;

    const { found, mode } = (await this.#isSafe(dirname(path)))
      ? await inspect(path, content)
      : { found: 'unsafe', mode: undefined };
    const isFile = found === 'equal' || found === 'different';
    if (!isFile || (!content && !written)) files.delete(path);
    if (!winner || !content) return isFile && written ? { path, source: ours } : undefined;

    if (found === 'unsafe') throw new Occupied('a file or a symbolic link has taken the place of its folder');
    // An equal file that no instance lists is taken over, so that this can replace another sidecar on a lasting volume.
    if (found !== 'nothing' && !(ours && isFile) && (found !== 'equal' || (await filesOfOthers()).has(path)))
      throw new Occupied('something else put a file of that name there. Remove it, or rename the key');
    files.set(path, {
      id: winner.id,
      created: winner.created,
      uid: winner.uid,
      found: (found === 'equal' && !written) || undefined,
    });
    if (found !== 'equal') return { path, source: winner, content, isNew: found === 'nothing' };
    const { fileMode = mode } = this.#settings;
    if (fileMode !== undefined && fileMode !== mode) await chmod(path, fileMode);
    return undefined;
  }

  async #carryOut({ path, source, content, isNew = false }: Step): Promise<void> {
    if (content) {
      await writeAtomically(path, content, {
        scratch: this.#state.scratch,
        mode: this.#settings.fileMode,
        exclusive: isNew,
      });
    } else {
      await rm(path, { force: true });
      this.#state.files.delete(path);
    }
    this.#report.changed(content ? 'write' : 'remove', path, source);
  }

  /** A claim with no content can only keep a file that is already its own. */
  #winner(path: string): Claim | undefined {
    const source = this.#state.files.get(path);
    const isSource = ({ id, uid }: Claim) => id === source?.id && uid === (source.uid ?? uid);
    return this.claims.on(path).find((claim) => claim.files.get(path) ?? isSource(claim));
  }

  #clash(path: string): Problem[] {
    const ids = this.claims
      .on(path)
      .filter(({ remembered }) => !remembered)
      .map(({ id }) => id);
    if (ids.length < 2) return [];
    const message = `${ids.join(' and ')} each ask for ${path}, and the first wins. Rename a key, or set UNIQUE_FILENAMES=true.`;
    return [{ reason: 'clash', message }];
  }

  /** A directory may have become a link since it was located, and the state file may name any path. */
  async #isSafe(directory: string): Promise<boolean> {
    const real = await realLocation(directory).catch((error: unknown) => {
      if (!hasCode(error, ...IN_THE_WAY)) throw error;
    });
    return real === directory && this.#allows(directory);
  }

  #allows(directory: string): boolean {
    return this.#roots.some((root) => isWithin(root, directory));
  }
}

function problemWith(path: string, source: Source | undefined, error: Error): Problem {
  const reason = error instanceof Occupied || hasCode(error, ...IN_THE_WAY) ? 'occupied' : 'disk';
  return { reason, message: `Cannot update ${path}${source ? ` for ${source.id}` : ''}: ${error.message}.` };
}
