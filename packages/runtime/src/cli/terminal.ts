import { openSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { ReadStream } from 'node:tty';

/** Text from a file or a server must not move the cursor, or it could hide part of what is being approved. */
export function printable(text: string): string {
  return text.replace(
    /(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The controlling terminal, for when standard input carries data. */
export function openTerminal(): Readable | undefined {
  try {
    return new ReadStream(openSync(process.platform === 'win32' ? 'CONIN$' : '/dev/tty', 'r'));
  } catch {
    return undefined;
  }
}

/** Resolves to the first line of `input`, or to `undefined` if it ends without one. */
export async function ask(question: string, input: Readable): Promise<string | undefined> {
  process.stderr.write(question);
  let answer: string | undefined;
  for await (answer of createInterface({ input })) break;
  if (answer === undefined || !(input instanceof ReadStream)) process.stderr.write('\n');
  input.destroy();
  return answer;
}

/** For a command that is printed to be pasted into a shell. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
