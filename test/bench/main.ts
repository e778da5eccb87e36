import { writeFileSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { image, openArena } from './arena.ts';
import { addBucketObjects, buckets } from './buckets.ts';
import * as contests from './contests.ts';
import { buildCommand, install } from './install.ts';
import { addAppCrd, operator } from './operator.ts';
import { chart, tables } from './report.ts';
import * as scaling from './scaling.ts';
import { buildHooks, webhook } from './webhook.ts';

const list = { type: 'string' };
const { values } = parseArgs({
  options: { rounds: { type: 'string', default: '5' }, only: list, contestants: list },
});
if (process.platform !== 'linux') throw new Error('The benchmark reads /proc, so it needs Linux.');
process.on('SIGINT', () => process.exit(130));

const load = loadavg()[0];
const arena = await openArena();
const everyone = values.contestants?.split(';') ?? arena.contestants;
/** These take several times as long as the others, and are too far behind for more rounds to tell anything. */
const SLOW = new Set(['client-node, as shipped', 'fluent']);
const alone = { who: ['Belay'] };
const stages = [
  { measure: contests.startUp },
  { measure: buckets, needs: [addBucketObjects], ...alone, rounds: 3 },
  { measure: webhook, needs: [buildHooks], who: ['together'], rounds: 3 },
  { measure: operator, needs: [addAppCrd], who: ['Belay', 'bare', 'client-node'], rounds: 3 },
  // From here on the server has exactly 2,000 Namespaces, until the readers get theirs.
  { measure: contests.writes, needs: [contests.addNamespaces] },
  { measure: contests.latency, needs: [contests.addNamespaces], who: ['together'] },
  { measure: contests.steadyState, ...alone, rounds: 1 },
  { measure: scaling.queueGrowth, ...alone },
  { measure: contests.sync, needs: [contests.addNamespaces, contests.addObjects] },
  ...[scaling.backlog, scaling.relist, scaling.shards, scaling.objectGrowth].map((measure) => ({
    measure,
    needs: [contests.addObjects],
    ...alone,
    rounds: 3,
  })),
  { measure: scaling.ownReads, needs: [scaling.addReaders], ...alone, rounds: 1 },
  { measure: scaling.labelLists, needs: [scaling.addReaders], ...alone, rounds: 3 },
  { measure: scaling.largeObjects, needs: [contests.addLargeObjects], ...alone, rounds: 3 },
  { measure: install, needs: [buildCommand], who: ['Belay', 'kubectl'], rounds: 3 },
].filter(({ measure }) => values.only?.split(',').includes(measure.name) ?? true);

const samples = {};
const prepared = new Set();
for (const { measure, needs = [], who = everyone, rounds = Infinity } of stages) {
  for (const prepare of needs) if (!prepared.has(prepare) && prepared.add(prepare)) await prepare(arena);
  for (let round = 0; round < Math.min(rounds, Number(values.rounds)); round++) {
    // Each round begins with another contestant, so that none always follows the same one.
    for (const name of who.map((_, i) => who[(i + round) % who.length])) {
      if (round >= 2 && SLOW.has(name)) continue;
      const result = await measure(arena, name);
      console.error(
        `${measure.name}, round ${round + 1}, ${name}: ${JSON.stringify(result, (_, x) => (x?.toFixed ? Number(x.toFixed(3)) : x))}`,
      );
      for (const [whose, figures] of Object.entries(name === 'together' ? result : { [name]: result }))
        for (const [key, value] of Object.entries(figures)) ((samples[key] ??= {})[whose] ??= []).push(value);
    }
  }
}
await arena.stop();

console.log(
  `\n${cpus().length} x ${cpus()[0].model}, Node ${process.version}, load average ${load.toFixed(1)} at the start.`,
);
console.log(
  `Belay ran with ${arena.inCluster ? 'in-cluster settings' : 'a kubeconfig, for want of mount namespaces,'} and ${JSON.stringify(image)}. Each Node program but the untuned one had a compile cache.\n`,
);
console.log(tables(samples, everyone));
if (!values.only && !values.contestants)
  writeFileSync(`${import.meta.dirname}/../../docs/performance.svg`, chart(samples));
process.exit();
