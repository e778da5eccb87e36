import { createManager, type ManagerOptions } from '@belay/runtime';
import { configWriter } from './controller.ts';

const options: ManagerOptions = {
  name: 'my-project',
  controllers: [configWriter(process.env['CONFIG_DIR'] ?? 'config')],
  sidecar: true,
};

// `belay dev` and `belay manifests` read the default export.
export default options;
if (import.meta.main) await createManager(options).run();
