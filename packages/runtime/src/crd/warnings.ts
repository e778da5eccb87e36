// A definition whose CRD the server would refuse is an error. These flaws leave a program that works, so they only warn.

/** For a check that has no effect in a CRD which the server does install. */
export function warnIgnored(path: string, problem: string): void {
  process.emitWarning(`defineResource: ${path} ${problem}.`, { code: 'BELAY_CHECK_IGNORED' });
}

/** A program may well describe such a kind, and leave its CRD to the project that owns it. */
export function warnReservedGroup(group: string): void {
  process.emitWarning(
    `defineResource: ${group} is reserved, and its CRDs need the annotation 'api-approved.kubernetes.io'. Add that to ` +
      'a copy of the CRD, use a domain of yours, or use defineKind for a kind that someone else installs.',
    { code: 'BELAY_GROUP_RESERVED' },
  );
}
