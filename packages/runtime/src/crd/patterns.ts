// The server matches patterns with Go's RE2, which lacks some of JavaScript's syntax and spells some of it differently.
import { countsOf, MAX_COPIES, splitRepeats } from './repeats.ts';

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

/** Escapes of a sort that RE2 has, so that one which cannot be translated is misspelt or misplaced. */
const KNOWN_ESCAPE = /^\\([xB]|[pP]\{(\w\w?|\w+=\w+)\})/;

interface Translation {
  /** The pattern as RE2 spells it. */
  readonly pattern: string;
  /** The first piece of syntax that RE2 has no equivalent for, such as a lookahead. */
  readonly lacking: string | undefined;
  /** Any other reason for which the server would not compile the pattern. */
  readonly flaw: string | undefined;
}

export function toRe2(source: string): Translation {
  let lacking: string | undefined;
  let flaw: string | undefined;
  const untranslated = (token: string) => {
    if (KNOWN_ESCAPE.test(token)) flaw ??= `'${token}', which the server cannot read`;
    else lacking ??= token;
    return token;
  };
  const tokens = (source.match(TOKEN) ?? []).map((token) => {
    if (token.startsWith('\\')) return translateEscape(token) ?? untranslated(token);
    if (/^\(\?<?[=!]$|^\[\^?\]$/.test(token)) return untranslated(token);
    if (countsOf(token)?.some((count) => count > MAX_COPIES && count < Infinity)) return untranslated(token);
    if (token.startsWith('(?')) return '(?:';
    if (!token.startsWith('[')) return token;
    return `[${token.slice(1).replace(CLASS_TOKEN, (part) => translateInClass(part) ?? untranslated(part))}`;
  });

  const pattern = splitRepeats(tokens);
  if (pattern === undefined)
    flaw ??= 'nested repeats whose counts multiply to too many; + and * have no count';
  // A pattern that was given as a string, in `.meta()`, has not been parsed before. It may use RE2's own syntax.
  const portable = source.replace(INLINE_FLAGS, '').replaceAll('(?P<', '(?<');
  if (!compile(portable, '') && !compile(portable, 'u')) flaw ??= 'a syntax error';
  return { pattern: pattern ?? tokens.join(''), lacking, flaw };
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
