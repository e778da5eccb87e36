import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

const script = join(import.meta.dirname, '../../scripts/check-docs.mjs');

test('each block is a module of its own, and an error names its page and line', () => {
  const cwd = mkdtempSync(join(tmpdir(), 'belay-page-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const lines = [
    ['```ts', '// src/shared.ts', "export { kinds } from '@belay/runtime';", 'const hidden = 1;', '```'],
    ['````md', '```ts', 'not code', '```', '````'],
    ['- In a list:', '  ```ts', "  import { kinds } from './src/shared.ts';", '  kinds.Pot;', '  ```'],
    ['```ts', 'hidden;', '```'],
  ];
  writeFileSync(join(cwd, 'page.md'), `\uFEFF${lines.flat().join('\r\n')}`);

  const { status, stderr } = spawnSync(process.execPath, [script, 'page.md'], { cwd, encoding: 'utf8' });
  expect(stderr.match(/^page\.md:\d+:\d+/gm)?.sort()).toEqual(['page.md:14:9', 'page.md:17:1']);
  expect(status).toBe(1);
});
