import { CEL_FIX, refuseSchema, type JsonSchema } from './source.ts';

/** The formats that the server checks. It accepts any other name, and ignores it. */
const FORMATS = new Set(
  (
    'bsonobjectid uri email hostname ipv4 ipv6 cidr mac uuid uuid3 uuid4 uuid5 isbn isbn10 isbn13 creditcard ' +
    'ssn hexcolor rgbcolor byte password date duration datetime date-time k8s-short-name k8s-long-name'
  ).split(' '),
);
const MAX_REPEAT = 1000;
/** An escape, a class, the start of a special group, or a counted repeat. */
const TOKEN =
  /\\(?:u[\da-fA-F]{4}|[upP]\{[^}]*\}|.)|\[(?:\\.|[^\\\]])*\]|\(\?(?:<?[=!]|<\w+>)|\{\d+(?:,\d*)?\}/gs;
const ESCAPE = /\\(?:u[\da-fA-F]{4}|[upP]\{[^}]*\}|.)/gs;

/** The `format` and `pattern` of a string, as the server can enforce them. */
export function stringChecks(schema: JsonSchema, path: string): { format?: string; pattern?: string } {
  const { format, pattern } = schema as { format?: string; pattern?: string };
  const checked = format !== undefined && FORMATS.has(format);
  if (pattern === undefined) {
    if (format === undefined) return {};
    if (checked) return { format };
    // Several patterns, of which one spells the format out.
    if ('allOf' in schema) return {};
    refuseSchema(path, `has the format '${format}', which the server ignores. Use a pattern, or ${CEL_FIX}`);
  }
  const unsupported: string[] = [];
  const translated = toRe2(pattern, unsupported);
  if (unsupported.length === 0) return checked ? { format, pattern: translated } : { pattern: translated };
  // Libraries spell these two out with lookaheads, and the server has its own check for them.
  if (format === 'email' || format === 'hostname') return { format };
  return refuseSchema(
    path,
    `has a pattern with '${unsupported[0]}', which the server's RE2 syntax lacks. Rewrite it, or use ${CEL_FIX}`,
  );
}

function toRe2(pattern: string, unsupported: string[]): string {
  const escape = (token: string) => {
    if (/^\\u./.test(token)) return `\\x{${token.replace(/^\\u|[{}]/g, '')}}`;
    if (/^\\p\{(Script|sc)=/i.test(token)) return token.replace(/\w+=/, '');
    if (!/^\\([dDwWsSbBfnrtvx0\W_]|[pP]\{[A-Z][a-z]?\})$/.test(token)) unsupported.push(token);
    return token;
  };
  return pattern.replace(TOKEN, (token) => {
    if (token.startsWith('\\')) return escape(token);
    if (/^\(\?<\w/.test(token)) return '(?:';
    if (token.startsWith('[') && !/^\[\^?\]$/.test(token)) return token.replace(ESCAPE, escape);
    if (!token.startsWith('{') || token.match(/\d+/g)!.some((count) => Number(count) > MAX_REPEAT))
      unsupported.push(token);
    return token;
  });
}
