import { parseArgs } from 'node:util';

const VARIABLES: Record<string, string> = {
  'req-username-file': 'REQ_USERNAME_FILE',
  'req-password-file': 'REQ_PASSWORD_FILE',
};

/** Each flag stands for a variable, and wins over it. Any other argument gets a note that shows no value. */
export function readFlags(args: readonly string[]) {
  const options = Object.fromEntries(
    Object.keys(VARIABLES).map((name) => [name, { type: 'string' } as const]),
  );
  const variables: Record<string, string> = {};
  const ignored = new Set<string>();
  for (const token of parseArgs({ args: [...args], options, strict: false, tokens: true }).tokens) {
    if (token.kind === 'positional') ignored.add('An argument that is not a flag');
    if (token.kind !== 'option') continue;
    if (!Object.hasOwn(VARIABLES, token.name))
      ignored.add(token.name.length > 1 ? token.rawName : 'A short flag');
    else if (token.value === undefined || (!token.inlineValue && token.value.startsWith('--')))
      throw new TypeError(`${token.rawName} must be followed by the path of a file.`);
    else if (token.value) variables[VARIABLES[token.name]!] = token.value;
  }
  const known = 'the only flags are --req-username-file and --req-password-file';
  return { variables, notes: [...ignored].map((what) => `${what} has no effect: ${known}.`) };
}
