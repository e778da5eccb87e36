/** A parser for a flag that may be repeated. `check` sees each value, and throws to refuse it. */
export function repeated(check = (value: string) => value) {
  return (value: string, earlier: string[] = []) => [...earlier, check(value)];
}
