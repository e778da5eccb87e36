import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

test('importing the package loads none of the features that a plain controller does not use', async () => {
  const entry = new URL('../../packages/runtime/src/index.ts', import.meta.url);
  const script = `
    import { registerHooks } from 'node:module';
    registerHooks({ load: (url, context, next) => (console.log(url), next(url, context)) });
    await import(${JSON.stringify(entry)});`;
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '--eval', script]);
  const loadedFrom = (folder: string) => [...new Set(stdout.match(RegExp(`(?<=${folder}).*`, 'g')))].sort();

  expect(loadedFrom('/runtime/src/install/')).toEqual(['established.ts', 'plan.ts']);
  expect(loadedFrom('/runtime/src/cache/namespaces/')).toEqual(['held.ts', 'lazy-feed.ts']);
  expect(loadedFrom('/runtime/src/manager/election/')).toContain('lease.ts');
  expect(loadedFrom('/runtime/src/manager/election/(?=buckets|gate|roster)')).toEqual([]);
  expect(loadedFrom('/runtime/src/(?=(webhooks|rbac|testing|cli)/)')).toEqual([]);
  expect(loadedFrom('/node_modules/(?=pino/)')).not.toEqual([]);
  const libraries = 'yaml|zod|ajv|re2js|socks|@kubernetes/client-node|@opentelemetry/api';
  expect(loadedFrom(`/node_modules/(?=(${libraries})/)`)).toEqual([]);
});
