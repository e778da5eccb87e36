import { readFile } from 'node:fs/promises';
import { reasonOf } from './http.ts';

interface Credential {
  readonly value: string | undefined;
  /** Read for each request, so that it can be rotated. It wins over `value`. */
  readonly file: string | undefined;
}

export interface Credentials {
  readonly username: Credential;
  readonly password: Credential;
  readonly encoding: BufferEncoding;
}

/** The value of the Authorization header, if there is both a username and a password. */
export async function basicAuth(credentials: Credentials): Promise<string | undefined> {
  const username = await read(credentials.username);
  const password = await read(credentials.password);
  if (!username || !password) return undefined;
  const pair = `${username}:${password}`;
  const bytes = Buffer.from(pair, credentials.encoding);
  if (bytes.toString(credentials.encoding) !== pair)
    throw new Error('the credentials need REQ_BASIC_AUTH_ENCODING=utf-8');
  return `Basic ${bytes.toString('base64')}`;
}

/** The texts that would give the password away. One that cannot be read is left out. */
export async function secretsOf(credentials: Credentials): Promise<string[]> {
  const password = await read(credentials.password).catch(() => undefined);
  const header = await basicAuth(credentials).catch(() => undefined);
  // A Secret's value often ends in a newline, which a shell drops before it prints the rest.
  return [credentials.password.value, password, header?.split(' ')[1]].flatMap((text) => text?.trim() || []);
}

async function read({ value, file }: Credential): Promise<string | undefined> {
  if (!file) return value;
  const bytes = await readFile(file).catch((error: unknown) => {
    throw new Error(`cannot read ${file} (${reasonOf(error)})`);
  });
  // Windows PowerShell's `>` writes UTF-16. This reads the byte order mark, and takes UTF-8 if there is none.
  const { legacyHookDecode } = await import('@exodus/bytes/encoding-lite.js');
  return legacyHookDecode(bytes).trim();
}
