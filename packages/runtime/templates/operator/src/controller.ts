import { defineController, kinds } from '@belay/runtime';
import { Greeting } from './resource.ts';

/** Keeps a ConfigMap for each Greeting, in one namespace or in all. */
export function greeter(namespace?: string) {
  return defineController({
    name: 'greeter',
    for: Greeting,
    namespace,
    owns: [kinds.ConfigMap],

    // Runs when a Greeting or its ConfigMap changes. Throw to have it retried.
    async reconcile(greeting, ctx) {
      const message = `Hello, ${greeting.object.spec.who}!`;
      await ctx.applyChild(kinds.ConfigMap, { metadata: { name: greeting.name }, data: { message } });
      // This reaches the Greeting that we were given, never a later one of the same name.
      await greeting.setCondition({ type: 'Ready', status: true, reason: 'Written', message });
      ctx.log.info(message);
    },
  });
}
