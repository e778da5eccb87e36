// kubectl's reading of an unquoted word, which is neither YAML 1.1 nor 1.2: `yes` is true and `0644` is octal,
// but `2024-01-01` and `22:22` are strings.

const TRUE = /^(y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE = /^(n|N|no|No|NO|false|False|FALSE|off|Off|OFF)$/;
const NULL = /^(~|null|Null|NULL|)$/;
const INTEGER = /^[-+]?(0x[\da-f]+|0b[01]+|0o?[0-7]+|[1-9]\d*|0)$/i;
const FLOAT = /^[-+]?(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?$/i;
const NOT_FINITE = /^([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$/;

export function plainScalar(word: string): string | number | bigint | boolean | null {
  if (NULL.test(word)) return null;
  if (TRUE.test(word)) return true;
  if (FALSE.test(word)) return false;
  if (NOT_FINITE.test(word)) return NaN;
  const digits = /^[-+\d]/.test(word) ? word.replaceAll('_', '') : word;
  if (digits.length <= 70 && INTEGER.test(digits)) {
    const size = BigInt(digits.replace(/^[-+]/, '').replace(/^0(?=\d)/, '0o'));
    const value = digits.startsWith('-') ? -size : size;
    return size <= Number.MAX_SAFE_INTEGER ? Number(value) : value;
  }
  return FLOAT.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : word;
}
