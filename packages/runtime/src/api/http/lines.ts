const NEWLINE = 0x0a;

/** Cuts a byte stream into lines. Only whole lines are decoded, so a character may be split across chunks. */
export function lineSplitter(
  maxBytes: number,
  onLine: (line: string) => void,
  tooLong: (problem: string) => Error,
): (chunk: Buffer) => void {
  // One growing buffer: a list of chunks would cost far more than `maxBytes` if they came a byte at a time.
  let held: Buffer = Buffer.alloc(0);
  let length = 0;

  function hold(part: Buffer): void {
    const needed = length + part.length;
    if (needed > maxBytes) throw tooLong(`a line is longer than the limit of ${maxBytes} bytes`);
    if (needed > held.length) held = Buffer.concat([held], Math.min(maxBytes, needed * 2));
    length += part.copy(held, length);
  }

  return (chunk) => {
    let start = 0;
    for (let end; (end = chunk.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
      let line;
      if (length === 0 && end - start <= maxBytes) line = chunk.toString('utf8', start, end);
      else {
        hold(chunk.subarray(start, end));
        line = held.toString('utf8', 0, length);
        held = Buffer.alloc((length = 0));
      }
      if (line.trim()) onLine(line);
    }
    if (start < chunk.length) hold(chunk.subarray(start));
  };
}
