import * as is from '../../../util/options.ts';

/** Of the metadata, only labels and annotations may be left alone: the rest says which object it is, and whose. */
const POINTER =
  /^(?!\/(apiVersion|kind)$|\/metadata($|\/(?!(labels|annotations)($|\/))))(\/([^/~]|~[01])+)+$/;

const rules = {
  adopt: is.either(is.boolean, is.func),
  takeFieldsFrom: is.listOf(is.text),
  recreate: is.boolean,
  initialOnly: is.listOf(
    is.matching(
      POINTER,
      "with a JSON pointer such as '/spec/replicas' (in metadata, only to labels or annotations)",
    ),
  ),
};

export function checkChildOptions(options: unknown): void {
  is.checkOptions('applyChild', options, rules);
}
