// Answers the API server's ConversionReviews.
import type { Logger } from 'pino';
import { messageOf } from '../../model/errors.ts';
import { groupOf } from '../../model/kind.ts';
import { keyOf } from '../../model/objects.ts';
import { parseWithBigInts, stringify } from '../../util/exact-json.ts';
import { field } from '../../util/json.ts';
import { safeCopyOf } from '../../util/thrown.ts';
import { BadReview } from '../review.ts';
import type { Route } from '../server.ts';
import { convert, UnknownVersionError, type Convertible } from './convert.ts';
import type { VersionedKind } from './versioned-kind.ts';

/** One review may hold a whole list. */
const MAX_BYTES = 64 * 2 ** 20;

export function conversionRoute(kinds: readonly VersionedKind[], log: Logger): Route {
  function convertOne(object: Convertible, apiVersion: string): Convertible {
    const kind = kinds.find(({ hub }) => hub.kind === object.kind && groupOf(hub) === groupOf(object));
    if (!kind)
      throw new UnknownVersionError(`This replica converts no ${object.kind}. It may be of an older release`);
    const onUnreadable = (annotation: string) =>
      log.warn(
        { annotation },
        `Cannot read a kept field of ${nameOf(object)}, so it is not restored. Remove the annotation.`,
      );
    return convert(kind, withBigInts(object), apiVersion, onUnreadable);
  }

  function route(review: Record<string, unknown>): object {
    const { uid, desiredAPIVersion, objects } = requestOf(review);
    const reply = (response: object) => ({
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'ConversionReview',
      response: { uid, ...response },
    });
    const convertedObjects = [];
    for (const object of objects) {
      try {
        convertedObjects.push(convertOne(object, desiredAPIVersion));
      } catch (thrown) {
        const error = safeCopyOf(thrown);
        const message = `Cannot convert ${nameOf(object)} to ${desiredAPIVersion}: ${messageOf(error)}`;
        // In a rolling update, a newer replica behind the same Service may know the version. The API server would never
        // reach it over the connection that it keeps to us, and only a reply that is not 200 closes that.
        if (thrown instanceof UnknownVersionError) throw new BadReview(message, 503);
        log.error({ err: error }, message);
        return reply({ result: { status: 'Failure', message } });
      }
    }
    return reply({ convertedObjects, result: { status: 'Success' } });
  }
  return Object.assign(route, { maxBytes: MAX_BYTES });
}

/** For an object from `parse`, which remembers the digits of big integers. */
export function withBigInts(object: Convertible): Convertible {
  return parseWithBigInts(stringify(object, object)) as Convertible;
}

function requestOf({ request }: Record<string, unknown>) {
  const has = (value: unknown, ...names: string[]) =>
    names.every((name) => typeof field(value, name) === 'string');
  const objects = field(request, 'objects');
  if (
    !has(request, 'uid', 'desiredAPIVersion') ||
    !Array.isArray(objects) ||
    !objects.every((each) => has(each, 'apiVersion', 'kind'))
  )
    throw new BadReview(
      "This is not a ConversionReview, whose request has a 'uid', a 'desiredAPIVersion' and 'objects'.",
    );
  return request as { uid: string; desiredAPIVersion: string; objects: Convertible[] };
}

function nameOf({ kind, metadata }: Convertible): string {
  return metadata?.name ? `${kind} ${keyOf({ ...metadata, name: metadata.name })}` : `a ${kind}`;
}
