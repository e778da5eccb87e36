import { edits } from './edits.ts';
import { halfDone } from './half-done.ts';
import { outside } from './outside.ts';
import { unseen } from './unseen.ts';

/** `scenario(fixed)` gives the options for `explore`, with the bug or without it. */
export const cases = [...halfDone, ...unseen, ...edits, ...outside];

/** The bugs that `explore` does not find. README.md says why. */
export const MISSED = ['old-claim-reused', 'pods-keep-old-config'];
