// Runs the checks of a CRD's schema on a value. Only a plan that tightens such a check loads this.
import ajv from 'ajv-draft-04';
import { RE2JS } from 're2js';

/** The server's patterns are RE2. JavaScript reads some of them differently, and takes exponential time over others. */
function re2(pattern: string) {
  const compiled = RE2JS.compile(pattern);
  // Ajv tells two patterns apart by their text.
  return { test: (text: string) => compiled.matcher(text).find(), toString: () => pattern };
}

/** A CRD's checks are JSON Schema draft 4. Formats are passed over, as only the server knows what it means by them. */
export function createValidator(): (check: object) => (value: unknown) => boolean {
  const validator = new ajv.default({
    strict: false,
    meta: false,
    validateSchema: false,
    validateFormats: false,
    ownProperties: true,
    multipleOfPrecision: 9,
    code: { regExp: Object.assign(re2, { code: 're2' }) },
  });
  return (check) => validator.compile(check);
}
