// Everything that `belay install` prints. Progress and warnings go to standard error. With `--output json`, so does all
// other text, and standard output gets one document at the end, whether the install succeeded or not.
import type { InstallProgress } from '../../install/apply.ts';
import { labelOf } from '../../install/bundle.ts';
import { fieldName } from '../../install/changes.ts';
import type { InstallStep } from '../../install/steps.ts';
import { withBigInts } from '../../install/view.ts';
import { BelayError, messageOf } from '../../model/errors.ts';
import { stringify } from '../../util/exact-json.ts';
import { printable } from '../terminal.ts';
import { changesOf, counted, formatPlan } from './plan-text.ts';

export type Outcome = 'applied' | 'dry-run' | 'unchanged';

interface Format {
  readonly json: boolean;
  readonly full: boolean;
}

const PAST_TENSE = { create: 'created', update: 'updated', unchanged: 'unchanged' };
const LAST_WORDS = {
  applied: '',
  'dry-run': 'Dry run: nothing was applied.',
  unchanged: 'Nothing to change.',
};
/** A log cannot redraw a line, so it gets a new one this often. */
const LOG_PROGRESS_MS = 2000;
const CLEAR_LINE = '\r\x1b[K';

export class Report {
  readonly #format: Format;
  readonly #done = new Set<InstallStep>();
  #steps: readonly InstallStep[] = [];
  #server: string | undefined;
  #loggedAt = -Infinity;

  constructor(format: Format) {
    this.#format = format;
  }

  planning(planned: number, total: number): void {
    const line = `Planning: ${planned} of ${counted(total, 'object')}`;
    if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE + line);
    else if (performance.now() - this.#loggedAt >= LOG_PROGRESS_MS) {
      this.#loggedAt = performance.now();
      console.error(line);
    }
  }

  /**
   * A person who is asked to approve the plan must see it, so in that case it is printed as text even with `-o json`.
   */
  plan(steps: readonly InstallStep[], server: string, willAsk: boolean): void {
    this.#steps = steps;
    this.#server = server;
    this.#clearProgress();
    if (!this.#format.json || willAsk) this.#say(formatPlan(steps, server, this.#format.full));
  }

  warn(message: string): void {
    this.#clearProgress();
    console.error(`warning: ${printable(message)}`);
  }

  done(step: InstallStep): void {
    this.#done.add(step);
    this.#say(`[${this.#done.size}/${this.#steps.length}] ${label(step)} ${PAST_TENSE[step.action]}`);
  }

  waiting(crds: number): void {
    console.error(`Waiting for ${counted(crds, 'CRD')} to be served`);
  }

  finish(outcome: Outcome): void {
    if (LAST_WORDS[outcome]) this.#say(LAST_WORDS[outcome]);
    this.#printJson({ outcome });
  }

  fail(error: unknown): void {
    this.#clearProgress();
    for (const step of (error as Partial<InstallProgress>).remaining ?? [])
      this.#say(`${label(step)} not done`);
    const code = error instanceof BelayError ? error.code : undefined;
    this.#printJson({ outcome: 'failed', error: { code, message: messageOf(error) } });
  }

  #say(text: string): void {
    if (this.#format.json) console.error(text);
    else console.log(text);
  }

  #clearProgress(): void {
    if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
  }

  #printJson(result: object): void {
    if (!this.#format.json) return;
    const steps = this.#steps.map((step) => {
      const { before, after, ...summary } = step;
      const changes = changesOf(step).map(({ path, ...change }) => ({
        field: fieldName(path),
        ...change,
      }));
      const whole = this.#format.full && { before: before && withBigInts(before), after: withBigInts(after) };
      return { ...summary, done: this.#done.has(step), changes, ...whole };
    });
    // `printable` writes a control character as a \u escape, which means the same in JSON.
    console.log(printable(stringify({ ...result, server: this.#server, steps })));
  }
}

function label(step: InstallStep): string {
  return printable(labelOf(step.kind, step));
}
