import { createManager, type ManagerOptions } from '@belay/runtime';
import { commonSettings } from '../settings.ts';
import { expiry } from './controller.ts';
import { parseKinds } from './kinds.ts';

const { namespace, manager } = commonSettings();
const controllers = parseKinds(process.env['KINDS'] ?? 'ConfigMap').map((kind) => expiry(kind, namespace));
const options: ManagerOptions = { name: 'expiry', controllers, ...manager };

export default options;
if (import.meta.main) await createManager(options).run();
