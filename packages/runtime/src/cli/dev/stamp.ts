import { statSync } from 'node:fs';

/** Differs whenever a file has been written, replaced, created or removed. */
export function stampOf(path: string): string {
  try {
    const { ino, size, mtimeMs } = statSync(path);
    return `${ino} ${size} ${mtimeMs}`;
  } catch {
    return 'absent';
  }
}
