// Lists one namespace's ConfigMaps in a process of its own, for settings that Node reads once in each process.
import { createClient, kinds } from '@belay/runtime';

const client = createClient();
await client.list(kinds.ConfigMap, { namespace: process.argv[2] });
client.close();
