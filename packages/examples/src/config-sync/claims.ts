import type { Source } from './state.ts';

/** Decodes on demand, so that nothing is held twice. Unset: keep what the same object put on disk earlier. */
export type Content = (() => Buffer) | undefined;

/** The files that one object asks for, by real path. */
export interface Claim extends Source {
  readonly files: ReadonlyMap<string, Content>;
  /** Known from the state file alone. It holds its files until the object shows up, or the first pass ends. */
  readonly remembered?: boolean;
}

/** Who asks for which file. */
export class Claims {
  readonly #byId = new Map<string, Claim>();
  readonly #byPath = new Map<string, Claim[]>();

  get(id: string): Claim | undefined {
    return this.#byId.get(id);
  }

  remembered(): string[] {
    return [...this.#byId.values()].filter(({ remembered }) => remembered).map(({ id }) => id);
  }

  /** Best first: the oldest object, and then by name. So every replica agrees, whatever order events came in. */
  on(path: string): readonly Claim[] {
    return this.#byPath.get(path) ?? [];
  }

  /** Returns the paths that this bears on. */
  replace(id: string, claim: Claim | undefined): Set<string> {
    const paths = new Set([...(this.#byId.get(id)?.files.keys() ?? []), ...(claim?.files.keys() ?? [])]);
    for (const path of paths) {
      const rivals = this.on(path).filter((other) => other.id !== id);
      if (claim?.files.has(path)) rivals.push(claim);
      rivals.sort((a, b) => (a.created + a.id < b.created + b.id ? -1 : 1));
      if (rivals.length > 0) this.#byPath.set(path, rivals);
      else this.#byPath.delete(path);
    }
    if (claim) this.#byId.set(id, claim);
    else this.#byId.delete(id);
    return paths;
  }
}
