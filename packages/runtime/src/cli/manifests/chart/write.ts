// People edit a chart, so writing it again must not replace a file blindly. The folder keeps a checksum of each file as
// it was last written, which tells an edit by the user from a change in the definitions.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '../../../util/text.ts';

const CHECKSUMS = '.belay-checksums';

/** Git may change the line ends, which is no edit. */
const checksum = (text: string) => createHash('sha256').update(text.replaceAll('\r\n', '\n')).digest('hex');

/** Writes all files or none. An empty one is removed. Returns the edited files that it had no reason to touch. */
export function writeChart(folder: string, files: Record<string, string>): string[] {
  const at = (file: string) => join(folder, file);
  const read = (file: string) => (existsSync(at(file)) ? decodeText(readFileSync(at(file))) : '');
  const lineFor = (file: string, text: string) => `${checksum(text)}  ${file}`;
  const written = read(CHECKSUMS).split(/\r?\n/);
  const wasWritten = (file: string, text: string) => written.includes(lineFor(file, text));

  const all = Object.entries(files);
  const edited = all.filter(([file, text]) => {
    const present = read(file);
    return present && checksum(present) !== checksum(text) && !wasWritten(file, present);
  });
  const clashes = edited.filter(([file, text]) => !wasWritten(file, text)).map(([file]) => at(file));
  if (clashes.length > 0) {
    throw new Error(
      `Nothing was written, because changes that this command did not make would be lost in ${clashes.join(', ')}. ` +
        'Move each such file away, run this again, and copy over what you need. Values can live in a file for `helm -f`.',
    );
  }

  mkdirSync(at('templates'), { recursive: true });
  for (const [file, text] of all.filter((entry) => !edited.includes(entry))) {
    if (text) writeFileSync(at(file), text);
    else rmSync(at(file), { force: true });
  }
  writeFileSync(at(CHECKSUMS), all.map(([file, text]) => `${lineFor(file, text)}\n`).join(''));
  return edited.map(([file]) => at(file));
}
