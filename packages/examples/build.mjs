import { existsSync, readdirSync } from 'node:fs';
import { bundle } from './bundle.mjs';

const examples = readdirSync('src').filter((name) => existsSync(`src/${name}/main.ts`));
await bundle(Object.fromEntries(examples.map((name) => [name, `src/${name}/main.ts`])), 'dist');
