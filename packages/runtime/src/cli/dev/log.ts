import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { styleText } from 'node:util';
import { prettyFactory } from 'pino-pretty';
import prettyMilliseconds from 'pretty-ms';
import { isRecord } from '../../util/options.ts';
import { printable } from '../terminal.ts';

const pretty = prettyFactory({
  singleLine: true,
  translateTime: 'SYS:HH:MM:ss',
  ignore: 'pid,hostname',
  errorLikeObjectKeys: [],
});

/** What the command itself has to say, set apart from the module's log. */
export function say(message: string): void {
  console.log(`${styleText('cyan', 'belay:')} ${printable(message)}`);
}

/** Prints a process's output: JSON log lines for people to read, and other lines as they are. */
export function showLog(output: Readable): void {
  createInterface({ input: output }).on('line', (line) => process.stdout.write(readable(line)));
}

export function readable(line: string): string {
  const entry = parse(line);
  if (!isRecord(entry) || !('level' in entry)) return `${printable(line)}\n`;
  const { name, controller = name, kind, object, uid, err, ...rest } = entry;
  const subject = [controller, object].filter((part) => typeof part === 'string').join(' ');
  const frames = isRecord(err) ? ownFrames(String(err['stack'])) : [];
  return [
    // A message may quote an object. Its later lines are indented, so that they cannot pass for entries.
    pretty({ ...inWords(rest), name: subject || undefined }).replace(/\n(?=.)/gs, '\n    '),
    ...frames.map((frame) => `${frame}\n`),
  ].join('');
}

/** Drops the fields that only repeat the message. The runtime logs them about each reconcile for programs to read. */
function inWords(entry: Record<string, unknown>): Record<string, unknown> {
  const { reason, delayMs, ...rest } = entry;
  const { level, time, msg, phase, causes, writes } = rest;
  if (phase && Array.isArray(causes ?? writes)) return { level, time, msg };
  if (typeof reason !== 'string' || typeof delayMs !== 'number') return entry;
  return { ...rest, msg: `${String(msg)} (${reason}, in ${prettyMilliseconds(delayMs)})` };
}

/** The frames of a stack that are in the user's code. */
function ownFrames(stack: string): string[] {
  return stack.split('\n').filter((line) => /^\s+at /.test(line) && !/node:|node_modules/.test(line));
}

function parse(line: string): unknown {
  try {
    return JSON.parse(line, (_, value: unknown) => (typeof value === 'string' ? printable(value) : value));
  } catch {
    return undefined;
  }
}
