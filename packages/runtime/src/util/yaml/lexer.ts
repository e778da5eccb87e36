import { loadYaml } from '../on-demand.cjs';

/**
 * Splits YAML into the pieces that the `yaml` parser takes, allowing two things that kubectl allows and YAML does not.
 *
 * 1. YAML wants each line of a quoted or bracketed value indented deeper than its key, and many manifests are written
 *    otherwise. A new lexer has seen no key, so it expects no indentation: we start one at each such value. It learns
 *    the indentation again from the next key or dash.
 * 2. A comment may follow a quote or a bracket with no space between, so we supply the space.
 */
export function* lexLikeKubectl(text: string): Generator<string> {
  const { CST, Lexer } = loadYaml();
  let lexer = new Lexer().lex(text);
  let offset = 0;
  let previousType: string | null = null;
  let openBrackets = 0;
  let restartedOnThisLine = false;

  for (let next = lexer.next(); !next.done; next = lexer.next()) {
    const lexeme = next.value;
    // The lexer announces unquoted text with a marker, because that text may start with any character.
    const type: string | null = previousType === 'scalar' ? 'text' : CST.tokenType(lexeme);
    const opens = type === 'flow-map-start' || type === 'flow-seq-start';
    // At a line that is indented too little, the lexer cuts the quoted value off at the end of the line before.
    const mayBeCutOff =
      (type === 'single-quoted-scalar' || type === 'double-quoted-scalar') &&
      text[offset + lexeme.length] === '\n';
    if ((opens || mayBeCutOff) && openBrackets === 0 && !restartedOnThisLine) {
      lexer = new Lexer().lex(text.slice(offset));
      // Skips its marker for the start of a document.
      lexer.next();
      restartedOnThisLine = true;
      continue;
    }

    if (type === 'comment' && /\S/.test(text.charAt(offset - 1))) yield ' ';
    yield lexeme;

    if (type === 'newline') restartedOnThisLine = false;
    else if (opens) openBrackets++;
    else if (type === 'flow-map-end' || type === 'flow-seq-end') openBrackets = Math.max(openBrackets - 1, 0);
    else if (type === 'flow-error-end') openBrackets = 0;
    const isMarker = type === 'scalar' || type === 'doc-mode' || type === 'flow-error-end';
    if (!isMarker) offset += lexeme.length;
    previousType = type;
  }
}
