import { createManager, type ManagerOptions } from '@belay/runtime';
import { commonSettings } from '../settings.ts';
import { Binding, sharedAccount } from './controller.ts';

const { namespace, manager } = commonSettings();
const options: ManagerOptions = {
  name: 'shared-account',
  controllers: [sharedAccount(namespace)],
  crds: [Binding],
  ...manager,
};

export default options;
if (import.meta.main) await createManager(options).run();
