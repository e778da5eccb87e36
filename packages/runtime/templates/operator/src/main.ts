import { createManager, type ManagerOptions } from '@belay/runtime';
import { greeter } from './controller.ts';

const options: ManagerOptions = {
  name: 'my-project',
  controllers: [greeter()],
  leaderElection: true,
};

// `belay dev` and `belay manifests` read the default export.
export default options;
if (import.meta.main) await createManager(options).run();
