import parseDuration from 'parse-duration';

const MAX_LENGTH = 64;

/**
 * Reads `90s`, `1h30m`, `1.5d` and the like. The library skips what it does not understand, and takes a bare number as
 * milliseconds. Either could delete an object too early, so the form is checked first.
 */
export function parseDurationMs(text: string): number | undefined {
  if (text.length > MAX_LENGTH || !/^(\d+(\.\d+)?(ms|[smhd]) ?)+$/.test(text.trim())) return undefined;
  return Math.round(parseDuration(text)!);
}
