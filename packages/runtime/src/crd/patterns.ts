// The server matches patterns with Go's RE2, which lacks some of JavaScript's syntax and spells some of it differently.

/** RE2 unrolls counted repeats, and limits how many copies of anything that may make. */
const MAX_COPIES = 1000;

const ESCAPE = String.raw`\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|[upPx]\{[^}]*\}|.)`;
const POSIX_CLASS = String.raw`\[:\^?(?:alnum|alpha|ascii|blank|cntrl|digit|graph|lower|print|punct|space|upper|word|xdigit):\]`;
const CLASS = String.raw`\[(?:${POSIX_CLASS}|\\.|[^\\\]])*\]`;
const GROUP_START = String.raw`\((?:\?(?:<?[=!]|P?<[^>]+>))?`;
const COUNTED_REPEAT = String.raw`\{\d+(?:,\d*)?\}`;
const TOKEN = new RegExp(`${ESCAPE}|${CLASS}|${GROUP_START}|${COUNTED_REPEAT}|.`, 'gs');
const CLASS_TOKEN = new RegExp(String.raw`${POSIX_CLASS}|\[:|-(?=\\[dDwWsSpP])|${ESCAPE}`, 'gs');
const INLINE_FLAGS = /\(\?[imsU-]+\)/g;
/** RE2 knows a script by its full name only. Any other name of four letters is an abbreviation, such as Grek. */
const FULL_SCRIPT_NAME = /^(\w{5,}|\w{2,3}|Ahom|Cham|Lisu|Miao|Modi|Newa|Thai|Toto)$/;

/** The pattern as RE2 spells it, or what is wrong with it. */
export function toRe2(source: string): { pattern: string } | { problem: string } {
  const problems: string[] = [];
  const lacking = (token: string) => {
    problems.push(`'${token}', which the server's RE2 syntax lacks`);
    return token;
  };
  const tokens = source.match(TOKEN) ?? [];
  const pattern = tokens
    .map((token) => {
      if (token.startsWith('\\')) return translateEscape(token) ?? lacking(token);
      if (/^\(\?<?[=!]$|^\[\^?\]$/.test(token)) return lacking(token);
      if (token.startsWith('(?')) return '(?:';
      if (!token.startsWith('[')) return token;
      return `[${token.slice(1).replace(CLASS_TOKEN, (part) => translateInClass(part) ?? lacking(part))}`;
    })
    .join('');

  const repeat = excessiveRepeat(tokens);
  if (repeat)
    problems.push(
      `'${repeat}', which makes over ${MAX_COPIES} repeats, counting those nested in it. ` +
        'Use + or *, and limit the length with .max()',
    );
  // A pattern that was given as a string, in `.meta()`, has not been parsed before. It may use RE2's own syntax.
  const portable = source.replace(INLINE_FLAGS, '').replaceAll('(?P<', '(?<');
  if (!compile(portable, '') && !compile(portable, 'u')) problems.push('a syntax error');
  return problems[0] ? { problem: problems[0] } : { pattern };
}

function translateEscape(token: string): string | undefined {
  const codePoint = /^\\[ux]\{?([\da-fA-F]{4}$|[\da-fA-F]+(?=\}))/.exec(token)?.[1];
  if (codePoint) return `\\x{${codePoint}}`;
  if (/^\\[pP]/.test(token) && !compile(token, 'u')) return undefined;
  const script = /^\\[pP]\{(?:Script|sc)=(\w+)\}$/.exec(token)?.[1];
  if (script) return FULL_SCRIPT_NAME.test(script) ? token.replace(/\w+=/, '') : undefined;
  // JavaScript lets any character be escaped, and RE2 only ASCII punctuation.
  if (token.charCodeAt(1) > 127) return token.slice(1);
  return /^\\([dDwWsSbBfnrtv0\W_]|x\w\w|[pP]\{(?!Cn)[A-Z][a-z]?\})$/.test(token) ? token : undefined;
}

function translateInClass(part: string): string | undefined {
  // In RE2 these would start a named class and a range. In JavaScript they are plain characters.
  if (part === '[:' || part === '-') return `\\${part}`;
  if (part === '\\b') return '\\x08';
  if (part === '\\B') return undefined;
  return part.startsWith('\\') ? translateEscape(part) : part;
}

/** The counts of nested repeats multiply: `(a{63}){127}` is 8,001 copies of `a`. */
function excessiveRepeat(tokens: readonly string[]): string | undefined {
  /** For each open group, the most copies of anything in it. */
  const groups = [1];
  let copiesInLastAtom = 1;
  for (const token of tokens) {
    if (token.startsWith('(')) groups.push(1);
    if (token === ')') copiesInLastAtom = groups.pop() ?? 1;
    else if (/^\{\d/.test(token)) copiesInLastAtom *= Math.max(1, ...token.match(/\d+/g)!.map(Number));
    else copiesInLastAtom = 1;
    if (copiesInLastAtom > MAX_COPIES) return token;
    groups.push(Math.max(groups.pop() ?? 1, copiesInLastAtom));
  }
  return undefined;
}

/**
 * Whether `text` may match a pattern from `toRe2`. The answer is yes if JavaScript cannot read the pattern as RE2
 * does.
 */
export function mayMatch(pattern: string, text: string): boolean {
  if (pattern.match(INLINE_FLAGS) || pattern.match(POSIX_CLASS)) return true;
  const source = pattern.replace(/\\(?:[xpP]\{[^}]*\}|.)/gs, (token) => {
    // RE2 matches code points, as JavaScript does with the flag `u`. That flag allows few escapes, so they become
    // codes.
    if (/^\\[\W_]$/.test(token)) return `\\u{${token.charCodeAt(1).toString(16)}}`;
    return token.replace('\\x{', '\\u{').replace(/^(\\[pP]\{)(?=\w{3}|Yi)/, '$1Script=');
  });
  const lenient = /\\[xpP]\{/.test(pattern) ? undefined : compile(pattern, '');
  return (compile(source, 'u') ?? lenient)?.test(text) ?? true;
}

function compile(source: string, flags: string): RegExp | undefined {
  try {
    return new RegExp(source, flags);
  } catch {
    return undefined;
  }
}
