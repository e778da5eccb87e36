const BOOLEANS = { true: true, yes: true, on: true, 1: true, false: false, no: false, off: false, 0: false };

/** Reads variables as people type them: in any letter case, with stray spaces, and empty for unset. */
export class Environment {
  readonly #variables: NodeJS.ProcessEnv;

  constructor(variables: NodeJS.ProcessEnv) {
    this.#variables = variables;
  }

  text(name: string): string | undefined {
    return this.#variables[name]?.trim() || undefined;
  }

  /** Spaces may be part of a password. */
  verbatim(name: string): string | undefined {
    return this.#variables[name] || undefined;
  }

  required(name: string, meaning: string): string {
    const value = this.text(name);
    if (!value) throw new TypeError(`Set ${name} to ${meaning}.`);
    return value;
  }

  /** Separated by commas or white space, sorted, and without repeats. */
  list(name: string): string[] {
    return [
      ...new Set(
        this.text(name)
          ?.split(/[\s,]+/)
          .filter(Boolean),
      ),
    ].sort();
  }

  /** The keys of `choices` are in lower case. */
  choice<T>(name: string, choices: Readonly<Record<string, T>>, fallback: T): T {
    const key = this.text(name)?.toLowerCase();
    if (key === undefined) return fallback;
    if (!Object.hasOwn(choices, key)) this.refuse(name, `one of ${Object.keys(choices).join(', ')}`);
    return choices[key]!;
  }

  flag(name: string): boolean {
    const key = this.text(name)?.toLowerCase() ?? 'false';
    if (!Object.hasOwn(BOOLEANS, key)) this.refuse(name, 'true or false');
    return BOOLEANS[key as keyof typeof BOOLEANS];
  }

  integer(name: string, fallback: number, max = 2 ** 31 - 1): number {
    // Helm renders a large number as 1.048576e+07.
    const value = Number(this.text(name) ?? fallback);
    if (!Number.isInteger(value) || value < 0 || value > max)
      this.refuse(name, `a whole number from 0 to ${max}`);
    return value;
  }

  /** Given in seconds, and returned in milliseconds. */
  duration(name: string, fallbackSeconds: number, minSeconds = 0.001): number {
    const seconds = Number(this.text(name)?.replace(/(?<=\d)s$/i, '') ?? fallbackSeconds);
    if (!(seconds >= minSeconds && seconds <= 2_000_000))
      this.refuse(name, `a number of seconds from ${minSeconds} to 2000000`);
    return Math.round(seconds * 1000);
  }

  refuse(name: string, expected: string): never {
    throw new TypeError(`${name} must be ${expected}, not '${this.text(name)}'.`);
  }
}
