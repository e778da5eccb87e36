import { createManager, type ManagerOptions } from '@belay/runtime';
import { commonSettings } from '../settings.ts';
import { webapp } from './controller.ts';
import { WebApp } from './resource.ts';

const { namespace, manager } = commonSettings();
const options: ManagerOptions = {
  name: 'webapp',
  controllers: [webapp(namespace)],
  crds: [WebApp],
  ...manager,
};

export default options;
if (import.meta.main) await createManager(options).run();
