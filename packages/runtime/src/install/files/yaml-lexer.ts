import { Lexer } from 'yaml';

type Step = (this: { indentNext: number }) => Generator<string, unknown>;

/**
 * YAML wants each line of a quoted or bracketed value indented deeper than its key. kubectl does not, so many
 * manifests are written otherwise. The library has no option for it: this sets aside the indentation that its lexer
 * expects, for the length of such a value.
 */
export function kubectlLexer(): Lexer {
  const lexer = new Lexer();
  const steps = lexer as unknown as Record<string, Step>;
  for (const name of ['parseQuotedScalar', 'parseFlowCollection']) {
    const step = steps[name]!;
    steps[name] = function* () {
      const expected = this.indentNext;
      this.indentNext = 0;
      const next = yield* step.call(this);
      this.indentNext = expected;
      return next;
    };
  }
  return lexer;
}
