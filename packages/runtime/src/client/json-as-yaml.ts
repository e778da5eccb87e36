// The server reads the body of an apply as YAML, which is nearly, but not quite, a superset of JSON.

/** YAML forbids most of these in its text, and takes U+0085, U+2028 and U+2029 for line breaks, which it folds. */
const UNSAFE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;
/** `JSON.stringify` escapes a surrogate only if it has no partner. An escaped backslash is matched to pass over it. */
const LONE_SURROGATE = /\\\\|(\\ud[89a-f][0-9a-f]{2})/g;
const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"(:)?/g;
/** YAML takes a longer key only after a question mark. */
const MAX_PLAIN_KEY = 1000;

/** Rewrites the output of `JSON.stringify` so that YAML reads it as the server's JSON parser would. */
export function jsonAsYaml(json: string): string {
  const text = json
    .replace(UNSAFE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .replace(LONE_SURROGATE, (match, surrogate) => (surrogate ? '\ufffd' : match));
  if (text.length <= MAX_PLAIN_KEY) return text;
  return text.replace(STRING, (token, colon) =>
    colon && token.length > MAX_PLAIN_KEY ? `? ${token}` : token,
  );
}
