#!/usr/bin/env node
import { problemWithNode } from '../util/node-version.ts';

const problem = problemWithNode();
if (problem) {
  console.error(`error: ${problem}`);
  process.exit(1);
}
// Imported only now: on an old Node, the rest fails to load with errors that explain nothing.
await (await import('./program.ts')).runProgram();
