// Compares two types member by member. Assignability would not do: an options type that has lost an optional member
// still accepts the old type, and refuses only the user's object literal.

/** The path of each member, parameter and literal value that `Old` has and `New` lacks; `never` if there is none. */
export type Lost<Old, New, Path extends string, Depth extends unknown[] = []> = unknown extends Old | New
  ? never // Another package's type, or a type parameter.
  : Depth['length'] extends 5
    ? never
    : LostFromEach<NonNullable<Old>, New, Path, [...Depth, 1]>;

type LostFromEach<Old, New, Path extends string, Depth extends unknown[]> = Old extends
  string | number | boolean
  ? Old extends New
    ? never
    : `${Path}: ${Old}`
  : Old extends { _zod: { output: infer Value } }
    ? Lost<Value, MemberOf<MemberOf<New, '_zod'>, 'output'>, Path, Depth>
    : Old extends Promise<infer Value>
      ? Lost<Value, Awaited<New>, Path, Depth>
      : Old extends readonly (infer Item)[]
        ? Lost<Item, ItemOf<New>, `${Path}[]`, Depth>
        : Old extends (...args: infer Args) => infer Result
          ? | LostMembers<Positions<Args>, Positions<ArgsOf<New>>, `${Path}()`, Depth>
            | Lost<Result, ResultOf<New>, `${Path}()`, Depth>
          : LostMembers<Old, New, Path, Depth>;

type LostMembers<Old, New, Path extends string, Depth extends unknown[]> = {
  [K in keyof Old & string]: K extends KeysOf<New>
    ? Lost<Old[K], MemberOf<New, K>, `${Path}.${K}`, Depth>
    : string extends K
      ? never
      : `${Path}.${K}`;
}[keyof Old & string];

/** The options that a user could leave out, and now has to give. */
export type NewlyRequired<Old, New> = Exclude<RequiredKeys<New>, RequiredKeys<Old>>;

type RequiredKeys<T> = { [K in keyof T]-?: {} extends Pick<T, K> ? never : K }[keyof T];
type Positions<Args> = Pick<Args, keyof Args & `${number}`>;
type KeysOf<T> = T extends unknown ? keyof T : never;
type MemberOf<T, K> = T extends unknown ? T[K & keyof T] : never;
type ItemOf<T> = T extends readonly (infer Item)[] ? Item : never;
type ArgsOf<T> = T extends (...args: infer Args) => unknown ? Args : never;
type ResultOf<T> = T extends (...args: never) => infer Result ? Result : never;
