const UNIT_MS = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const MAX_LENGTH = 64;

/** Reads `90s`, `1h30m`, `1.5d` and the like. A bare number is refused: guessing its unit could delete too early. */
export function parseDurationMs(text: string): number | undefined {
  if (text.length > MAX_LENGTH || !/^(\d+(\.\d+)?(ms|[smhd]) ?)+$/.test(text.trim())) return undefined;
  let total = 0;
  for (const [, amount, unit] of text.matchAll(/([\d.]+)([a-z]+)/g)) {
    total += Number(amount) * UNIT_MS[unit as keyof typeof UNIT_MS];
  }
  return Math.round(total);
}
