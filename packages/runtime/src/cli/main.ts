#!/usr/bin/env node
import { assertSupportedNode } from '../util/node-version.ts';

try {
  assertSupportedNode();
} catch (error) {
  console.error(`error: ${(error as Error).message}`);
  process.exit(1);
}
// Imported only now: on an old Node, the rest fails to load with errors that explain nothing.
await (await import('./program.ts')).runProgram();
