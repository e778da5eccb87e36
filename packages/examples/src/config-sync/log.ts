import { pino, type DestinationStream, type Logger } from 'pino';

export interface LogSettings {
  readonly level: string;
  readonly logfmt: boolean;
  readonly utc: boolean;
}

export function createLogger(
  { level, logfmt, utc }: LogSettings,
  out: DestinationStream = pino.destination(1),
): Logger {
  return pino(
    {
      level,
      base: {},
      formatters: { level: (label) => ({ level: label }) },
      timestamp: () => `,"time":"${utc ? new Date().toISOString() : localTime(new Date())}"`,
    },
    logfmt ? { write: (line) => out.write(toLogfmt(line)) } : out,
  );
}

function localTime(date: Date): string {
  const east = -date.getTimezoneOffset();
  const offset = new Date(Math.abs(east) * 60_000).toISOString().slice(11, 16);
  return new Date(date.getTime() + east * 60_000).toISOString().replace('Z', (east < 0 ? '-' : '+') + offset);
}

function toLogfmt(line: string): string {
  const pairs = Object.entries(JSON.parse(line) as Record<string, unknown>).map(([key, value]) => {
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    return `${key}=${/^[\w.:/+-]+$/.test(text) ? text : JSON.stringify(text)}`;
  });
  return `${pairs.join(' ')}\n`;
}
