// Reads and rewrites `metadata.managedFields`, the server's record of which field manager owns which field.
// Nothing outside the folder of this name knows the notation of that record.
export {
  appliedFields,
  appliedFinalizers,
  droppedFields,
  isApplied,
  timestampsOf,
} from './managed-fields/applied.ts';
export { managersOf, takenFields, updatersOfAnnotation, type TakenField } from './managed-fields/owners.ts';
export { isOwned } from './managed-fields/is-owned.ts';
export {
  finalizersOf,
  hasFieldsOf,
  removedByApply,
  takeOver,
  type Takeover,
} from './managed-fields/takeover.ts';
export { mergeLocally, type Unstated } from './managed-fields/merge.ts';
export { createdWithoutApply, isLeftToOthers, livePathOf, wroteChild } from './managed-fields/authorship.ts';
