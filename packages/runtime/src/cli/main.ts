#!/usr/bin/env node
// Nothing is imported until the version is known: on an old Node, the rest fails with errors that explain nothing.
if (parseInt(process.versions.node) >= 24) await (await import('./program.ts')).runProgram();
else {
  console.error(
    `error: Belay needs Node 24 or later, and this is ${process.version}. ` +
      'Install a newer one from https://nodejs.org or with a version manager.',
  );
  process.exitCode = 1;
}
