import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { defineController } from '@belay/runtime';
import { AppConfig } from './resource.ts';

/**
 * Writes each AppConfig to `folder` as NAME.json. When one is deleted, the application keeps its last values.
 * In a sidecar, `namespace` defaults to the Pod's.
 */
export function configWriter(folder: string, namespace?: string) {
  return defineController({
    name: 'config-writer',
    for: AppConfig,
    namespace,

    // Runs when an AppConfig changes. The application starts only once each has had its first run.
    async reconcile(config, ctx) {
      const draft = join(folder, `.${config.uid}`);
      const file = join(folder, `${config.name}.json`);
      await mkdir(folder, { recursive: true });
      // By rename, so that the application never reads half a file.
      await writeFile(draft, `${JSON.stringify(config.object.spec.values)}\n`);
      await rename(draft, file);
      ctx.log.info(`Wrote ${file}`);
    },
  });
}
