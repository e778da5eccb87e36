// Turns objects into the text of a Helm template. Only the markers made here become actions: all else stays text.
import { randomBytes } from 'node:crypto';
import { toYaml } from '../output.ts';

// Random, so that no text of the user's can be taken for a marker. The fixed start keeps its place among sorted names.
const MARK = `belay-marker-${randomBytes(6).toString('hex')}`;

/** Stands for the release's namespace, also inside a longer name. It is a valid name, so a module can run with it. */
export const NAMESPACE = `${MARK}-ns`;
export const SET_NAMESPACE = '{{- $namespace := .Values.namespaceOverride | default .Release.Namespace }}\n';

/**
 * Stands for a value that Helm works out. With a `block`, such as `with .Values.affinity`, the whole line is inside that
 * block. The value is written as JSON, which is also YAML and needs no indenting.
 */
export function value(pipeline: string, block?: string): string {
  return action(`${pipeline} | toJson`, block);
}

/** Stands for an action whose result is written without quotes. */
export function action(pipeline: string, block = ''): string {
  return `${MARK}-${toHex(block)}-${toHex(pipeline)}-end`;
}

/** One YAML document, which is left out unless `condition` holds. */
export function document(object: object, condition?: string): string {
  // Helm trims each document, which would cut a block of text at its end, and a namespace may be called `123`.
  const yaml = toYaml([object], (text) => text.includes(NAMESPACE) || /[^ -~]|<no value>/.test(text));
  // Helm deletes `<no value>` from all that it renders, and its parser refuses or folds these other characters.
  const escaped = yaml.replace(
    /<(?=no value>)|[\x7f-\x9f\u2028\u2029\ufeff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  const text = `---\n${toTemplate(escaped)}`;
  return condition ? `{{- if ${condition} }}\n${text}{{- end }}\n` : text;
}

export function toTemplate(text: string): string {
  return text
    .replace(new RegExp(`\\{{2,}|\\{(?=${MARK})`, 'g'), '{{ "$&" }}')
    .replaceAll(NAMESPACE, '{{ $namespace }}')
    .replace(new RegExp(`^(.*)${MARK}-(\\w*)-(\\w+)-end(.*)$`, 'gm'), (_, before, block, pipeline, after) => {
      const line = `${before}{{ ${fromHex(pipeline)} }}${after}`;
      return block ? `{{- ${fromHex(block)} }}\n${line}\n{{- end }}` : line;
    });
}

// In hex, a marker has no character that YAML would quote or escape.
const toHex = (text: string) => Buffer.from(text).toString('hex');
const fromHex = (hex: string) => Buffer.from(hex, 'hex').toString();
