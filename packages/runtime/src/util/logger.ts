import { pino, type Logger } from 'pino';
import { withMethod } from './options.ts';

export const aLogger = withMethod('child', 'a pino logger');

/** JSON lines on standard output, at the level in `LOG_LEVEL`. */
export function defaultLogger(name: string): Logger {
  const given = process.env['LOG_LEVEL']?.trim().toLowerCase() || 'info';
  const level = { warning: 'warn', critical: 'fatal' }[given] ?? given;
  const levels = [...Object.keys(pino.levels.values), 'silent'];
  if (!levels.includes(level))
    throw new TypeError(`LOG_LEVEL must be one of ${levels.join(', ')}, not '${given}'.`);
  return pino({ name, level, base: {}, formatters: { level: (label) => ({ level: label }) } });
}
