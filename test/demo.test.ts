import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

test('the demo loses each race with plain client-node, wins it with Belay, and shows a real scrape', async () => {
  const { stdout } = await promisify(execFile)('node', [
    '--conditions=belay-source',
    'packages/examples/demo/main.ts',
  ]);
  expect(stdout.match(/✗ .*✓ /g)).toHaveLength(5);
  expect(stdout).toMatch(
    /belay_incarnation_mismatches_total\{controller="expiry-configmaps".*reason="replaced"\} 1/,
  );
  expect(stdout).toMatch(/belay_reconcile_retries_total\{.*\} 1/);
});
