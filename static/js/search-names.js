// Finds the records that a query names: by an id, a name or a path through the API.

import { eachPosting, startsOf } from './search-index.js';
import { isNumber } from './search-query.js';
import { cut, keyOf } from './search-text.js';

/**
 * @typedef {import('./search-index.js').Index} Index
 * @typedef {import('./search-query.js').Query} Query
 * @typedef {{n: string, f: number, e?: Record<string, number>}} PathNode
 *   A type's key, its number of fields, and where its fields lead.
 *
 * @typedef {object} Named
 * @property {Map<number, number>} exact The rank, 0 to 7, of each record that has the name.
 * @property {Map<number, number>} begun For each record whose name starts so, how likely it is meant, 0 to 1.
 */

const MAX_ROOTS = 8;

/** @returns {Named} */
const nothingNamed = () => ({ exact: new Map(), begun: new Map() });

/**
 * @param {Index} index
 * @param {Named} named
 * @param {string} key
 * @param {{mark?: string, open?: boolean, range?: number[]}} how
 */
async function lookUp(index, named, key, { mark = '!', open = false, range = [0, index.size] }) {
  for (const term of await (open ? index.startingWith(key) : index.exact(key + mark))) {
    if (!term.text.endsWith(mark)) continue;
    const typed = key.length / (term.text.length - 1);
    eachPosting(term, (id, rank) => {
      if (id < range[0] || id >= range[1]) return;
      const [map, value] = typed === 1 ? [named.exact, rank] : [named.begun, (typed * (rank + 1)) / 8];
      map.set(id, Math.max(map.get(id) ?? 0, value));
    });
  }
}

/**
 * @param {Index} index
 * @param {Query} query
 * @returns {Promise<Named>}
 */
export async function findNames(index, query) {
  const [named, inside] = await Promise.all([findWhole(index, query), findSubjects(index, query)]);
  return { exact: new Map([...inside.exact, ...named.exact]), begun: named.begun };
}

/**
 * @param {Index} index
 * @param {Query} query
 */
async function findSubjects(index, { subjects }) {
  const named = nothingNamed();
  await Promise.all(subjects.map(({ key, type }) => lookUp(index, named, key, { range: index.range(type) })));
  return named;
}

/**
 * @param {Index} index
 * @param {Query} query
 */
async function findWhole(index, query) {
  const named = nothingNamed();
  const { key, text, id } = query;
  if (!key || query.quoted || id?.repo) return named;
  const open = key.length > 1 && !/^[\d.]+$/.test(key);
  if (isNumber(query)) await lookUp(index, named, key, { mark: '#' });
  else if (id?.sort === 'author') await lookUp(index, named, key, { mark: '@', open: true });
  else if (id?.sort === 'flag') await lookUp(index, named, key, { open: true, range: index.range('flag') });
  else await lookUp(index, named, key, { open: open && !id });

  const steps = text.replace(/\[[^\]]*\]/g, '');
  if (!id && /^\.?[\p{L}$_][^\s.]*(\.[^\s.]+)+\.?$/u.test(steps) && index.range('field')[1] > 0 && named.exact.size === 0) {
    await followPath(index, named, steps.split('.').map((step) => keyOf(cut(step))).filter(Boolean));
  }
  return named;
}

/**
 * Follows pod.spec.containers.resources from type to type, so that the index
 * needs only each type's own fields. A path that leads nowhere from a type of its
 * first name, such as spec.replicas or status.phase, may start in any type.
 * @param {Index} index
 * @param {Named} named
 * @param {string[]} steps
 */
async function followPath(index, named, steps) {
  const roots = nothingNamed();
  const range = index.range('type');
  const [{ nodes, starts }] = await Promise.all([
    index.file('paths', (/** @type {PathNode[]} */ nodes) => ({ nodes, starts: startsOf(nodes.map((node) => node.f)) })),
    lookUp(index, roots, steps[0] ?? '', { range }),
  ]);
  const [firstField] = index.range('field');
  const fieldsOf = (/** @type {number} */ at) => [firstField + starts[at], firstField + starts[at + 1]];

  const ends = [...roots.exact].sort((a, b) => b[1] - a[1]).slice(0, MAX_ROOTS).map(([id]) => walk(nodes, id - range[0], steps.slice(1)));
  await Promise.all(ends.map(async ({ at, rest }, i) => {
    const found = { exact: new Map(), begun: named.begun };
    await lookUp(index, found, nodes[at].n + rest, { open: true, range: fieldsOf(at) });
    for (const [id, rank] of found.exact) named.exact.set(id, Math.max(named.exact.get(id) ?? 0, rank * (1 - i / 100)));
  }));
  if (named.exact.size > 0) return;

  const walks = nodes.map((_, at) => walk(nodes, at, steps)).filter(({ hops }) => hops > 0);
  await Promise.all([...new Set(walks.map(({ rest }) => rest))].map(async (rest) => {
    const found = nothingNamed();
    await lookUp(index, found, rest, { open: true });
    const owners = walks.filter((end) => end.rest === rest).map(({ at }) => fieldsOf(at));
    for (const how of /** @type {const} */ (['exact', 'begun'])) {
      for (const [id, value] of found[how]) if (owners.some(([from, to]) => from <= id && id < to)) named[how].set(id, value);
    }
  }));
}

/**
 * Returns the last type on a path, and the key of what is left: a field, or a path inside an inline schema.
 * @param {PathNode[]} nodes
 * @param {number} at
 * @param {string[]} steps
 */
function walk(nodes, at, steps) {
  let rest = '';
  let hops = 0;
  steps.forEach((step, i) => {
    rest += step;
    const edges = nodes[at].e ?? {};
    if (i < steps.length - 1 && Object.hasOwn(edges, rest)) [at, rest, hops] = [edges[rest], '', hops + 1];
  });
  return { at, rest, hops };
}
