import prettyMilliseconds from 'pretty-ms';

/** A row with no text is left out. */
export type Row = readonly [label: string, text: string | undefined];

export function block(heading: string, rows: readonly Row[]): string {
  const lines = rows.flatMap(([label, text]) => (text ? [`  ${label.padEnd(12)}${text}`] : []));
  // Later lines of an error are indented, so that they cannot pass for rows.
  return [heading, ...lines].map((line) => line.replace(/\r?\n/g, `\n${' '.repeat(14)}`)).join('\n');
}

export function duration(ms: number): string {
  if (!(ms >= 1000)) return 'under a second';
  return prettyMilliseconds(Math.round(ms / 1000) * 1000, { unitCount: 2 });
}
