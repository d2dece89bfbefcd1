// Follows a path through the API. It is loaded only when a query has one.

import { startsOf } from './search-index.js';
import { lookUp, nothingNamed } from './search-names.js';

/**
 * @typedef {import('./search-index.js').Index} Index
 * @typedef {import('./search-names.js').Named} Named
 * @typedef {{n: string, f: number, e?: Record<string, number>, m?: string[]}} PathNode
 *   A type's key, its number of fields, where its fields lead, and which of them are maps.
 */

const MAX_ROOTS = 8;

/**
 * Follows pod.spec.containers.resources from type to type, so that the index
 * needs only each type's own fields. A path that leads nowhere from a type of its
 * first name, such as spec.replicas or status.phase, may start in any type.
 * One that runs on into the keys of a map, as limits.cpu does, leads to the map.
 * @param {Index} index
 * @param {Named} named
 * @param {string[]} steps
 */
export async function followPath(index, named, steps) {
  const roots = nothingNamed();
  const range = index.range('type');
  const [{ nodes, starts }] = await Promise.all([
    index.file('paths', 0, (/** @type {PathNode[]} */ nodes) => ({ nodes, starts: startsOf(nodes.map((node) => node.f)) })),
    lookUp(index, roots, steps[0] ?? '', { range }),
  ]);
  const [firstField] = index.range('field');
  const fieldsOf = (/** @type {number} */ at) => [firstField + starts[at], firstField + starts[at + 1]];
  const best = [...roots.exact].sort((a, b) => b[1] - a[1]).slice(0, MAX_ROOTS);

  for (const toMap of [false, true]) {
    await Promise.all(best.map(async ([root], i) => {
      const { at, rest } = walk(nodes, root - range[0], steps.slice(1), toMap);
      const found = { exact: new Map(), begun: named.begun };
      if (rest) await lookUp(index, found, nodes[at].n + rest, { open: true, range: fieldsOf(at) });
      for (const [id, rank] of found.exact) named.exact.set(id, Math.max(named.exact.get(id) ?? 0, rank * (1 - i / 100)));
    }));
    if (named.exact.size > 0) return;
  }
  for (const toMap of [false, true]) {
    const walks = nodes.map((_, at) => walk(nodes, at, steps, toMap)).filter(({ hops, rest }) => rest && (toMap || hops > 0));
    await Promise.all([...new Set(walks.map(({ rest }) => rest))].map(async (rest) => {
      const found = nothingNamed();
      await lookUp(index, found, rest, { open: !toMap });
      const owners = walks.filter((end) => end.rest === rest).map(({ at }) => fieldsOf(at));
      for (const how of /** @type {const} */ (['exact', 'begun'])) {
        for (const [id, value] of found[how]) if (owners.some(([from, to]) => from <= id && id < to)) named[how].set(id, value);
      }
    }));
    if (named.exact.size > 0) return;
  }
}

/**
 * Returns the last type on a path, and the key of what is left: a field, or a path inside an inline schema.
 * @param {PathNode[]} nodes
 * @param {number} at
 * @param {string[]} steps
 * @param {boolean} toMap Stop at the first map, and leave nothing if there is none.
 */
function walk(nodes, at, steps, toMap) {
  let rest = '';
  let hops = 0;
  for (const step of steps.slice(0, -1)) {
    rest += step;
    const { e: edges = {}, m: maps = [] } = nodes[at];
    if (toMap && maps.includes(rest)) return { at, rest, hops };
    if (Object.hasOwn(edges, rest)) [at, rest, hops] = [edges[rest], '', hops + 1];
  }
  return { at, rest: toMap ? '' : rest + steps.at(-1), hops };
}
