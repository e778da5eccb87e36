import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { basicAuth } from './credentials.ts';

test.for(['utf8', 'utf16le'])('a %s file with a BOM and CRLF holds the bare password', async (encoding) => {
  const folder = mkdtempSync(join(tmpdir(), 'belay-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'password');
  writeFileSync(file, '\ufeffgrün\r\n', encoding);
  const header = await basicAuth({ username: { value: 'a' }, password: { file }, encoding: 'latin1' });
  expect(header).toBe(`Basic ${btoa('a:grün')}`);
});
