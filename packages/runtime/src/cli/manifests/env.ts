// The container's variables, from the command line. No message here may quote a value: it could be a secret.

export type Variable =
  | { readonly name: string; readonly value: string }
  | { readonly name: string; readonly secretKeyRef: { readonly name: string; readonly key: string } };

/** Stands in for a variable whose value only the running Pod will know. */
export const UNKNOWN = 'belay-placeholder';

const SECRET_NAME =
  /(PASSWORD|PASSWD|PASSPHRASE|TOKEN|SECRET|CREDENTIALS?|(API|ACCESS|PRIVATE|SECRET)_?KEY)$/i;
const URL_WITH_PASSWORD = /:\/\/[^/\s]*:[^/\s]*@/;

/** A later setting of a name replaces an earlier one. */
export function parseVariables(plain: readonly string[], secret: readonly string[]): Variable[] {
  const all = [...plain.map(plainVariable), ...secret.map(secretVariable)];
  return [...new Map(all.map((variable) => [variable.name, variable])).values()];
}

function plainVariable(text: string): Variable {
  const [, name, value = ''] = /^([A-Za-z_][\w.-]*)=(.*)$/s.exec(text) ?? [];
  if (!name) throw new Error('--env takes NAME=VALUE.');
  if (SECRET_NAME.test(name) || URL_WITH_PASSWORD.test(value)) {
    throw new Error(
      `${name} looks like a secret, which does not belong in a manifest. ` +
        `Put it in a Secret, and use --secret-env ${name}=SECRET/KEY.`,
    );
  }
  return { name, value };
}

function secretVariable(text: string): Variable {
  const [, name, secret, key] = /^([A-Za-z_][\w.-]*)=([a-z0-9][a-z0-9.-]*)\/([\w.-]+)$/.exec(text) ?? [];
  if (!name || !secret || !key)
    throw new Error('--secret-env takes NAME=SECRET/KEY: the name of a Secret, and of a key in it.');
  return { name, secretKeyRef: { name: secret, key } };
}
