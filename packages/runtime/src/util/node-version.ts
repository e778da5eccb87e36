// The command loads this file before anything else, so it imports nothing and must parse on any Node.

let hasWarned = false;

/**
 * Says what is wrong with a Node outside `engines` in package.json, except that an early Node 24 only gets a warning: programs that
 * run there today must go on running.
 *
 * A program starts its manager `if (import.meta.main)`. That is undefined before Node 22.18 and 24.2, and in 24.2 it
 * is false for a TypeScript file. There the program would do nothing and exit with 0, which looks like success.
 */
export function problemWithNode(version = process.versions.node): string | undefined {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  if ((major === 22 && minor >= 18) || (major === 24 && minor >= 3) || major > 24) return undefined;
  const message =
    `Belay needs Node 22.18 or a later 22, or Node 24.3 or later, and this is ${version}. ` +
    'Install one from https://nodejs.org or with a version manager.';
  if (major !== 24) return message;
  if (!hasWarned)
    process.emitWarning(`${message} On this one, import.meta.main may be false in the main module.`);
  hasWarned = true;
  return undefined;
}
