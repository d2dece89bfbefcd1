// Finds the records that a query names: by an id, a name or a path through the API.

import { eachPosting } from './search-index.js';
import { cut, keyOf } from './search-text.js';

/**
 * @typedef {import('./search-index.js').Index} Index
 * @typedef {import('./search-index.js').Class} Class
 * @typedef {import('./search-query.js').Query} Query
 *
 * @typedef {object} Named
 * @property {Map<number, number>} exact The rank, 0 to 7, of each record that has the name.
 * @property {Map<number, number>} begun For each record whose name starts so, how likely it is meant, 0 to 1.
 */

/** @returns {Named} */
export const nothingNamed = () => ({ exact: new Map(), begun: new Map() });

/**
 * Adds the records of a name and, ranked lower, those of a name that it is short for.
 * @param {Index} index
 * @param {Named} named
 * @param {string} key
 * @param {{mark?: string, open?: boolean, range?: number[]}} how
 */
export async function lookUp(index, named, key, { mark = '!', open = false, range = [0, index.size] }) {
  const terms = await (open ? index.startingWith(key) : index.between(key + mark, key + (mark === '!' ? '>' : mark)));
  const longer = terms.filter(({ text }) => text.startsWith(`${key}=`) && text.length > 2 * key.length + 1);
  const meant = (await Promise.all(longer.map(({ text }) => index.exact(text.slice(key.length + 1) + mark)))).flat();
  for (const term of [...terms, ...meant]) {
    const whole = term.text === key + mark || meant.includes(term);
    if (!whole && !(open && term.text.endsWith(mark))) continue;
    eachPosting(term, (id, rank) => {
      if (id < range[0] || id >= range[1]) return;
      const [map, value] = whole ? [named.exact, meant.includes(term) ? rank / 2 : rank] : [named.begun, (key.length / (term.text.length - 1)) * ((rank + 1) / 8)];
      map.set(id, Math.max(map.get(id) ?? 0, value));
    });
  }
}

/**
 * Looks up a name, or else a path, in some classes.
 * @param {Index} index
 * @param {string} name
 * @param {Class[]} types
 * @param {boolean} open Whether it may be the start of a name.
 */
async function find(index, name, types, open) {
  const named = nothingNamed();
  const key = keyOf(cut(name));
  if (!key || types.length === 0) return named;
  const { prefix } = types.length === 1 ? types[0] : {};
  await lookUp(index, named, key, { mark: prefix?.length === 1 ? prefix : '!', open: open && key.length > 1 && !/^[\d.]+$/.test(key) });
  const steps = name.replace(/\[[^\]]*\]/g, '');
  if (named.exact.size === 0 && /^\.?[\p{L}$_][^\s.]*(\.[^\s.]+)+\.?$/u.test(steps) && types.some(({ id }) => id === 'field')) {
    const { followPath } = await import('./search-paths.js');
    await followPath(index, named, steps.split('.').map((step) => keyOf(cut(step))).filter(Boolean));
  }
  // A number leads to notes, whatever its class.
  for (const map of prefix === '#' ? [] : [named.exact, named.begun]) {
    for (const id of map.keys()) if (!types.some((type) => type.id === index.classOf(id).id)) map.delete(id);
  }
  return named;
}

/**
 * Returns what the whole query names, and the best record of each name that is only a part of it.
 * @param {Index} index
 * @param {Query} query
 * @returns {Promise<Named & {aside: Map<number, string>}>}
 */
export async function findNames(index, { text, id, quoted, subjects }) {
  if (id?.repo) return { ...nothingNamed(), aside: new Map() };
  const [whole, ...inside] = await Promise.all([
    find(index, quoted ? '' : text, id ? [id.type] : index.manifest.classes, !id || Boolean(id.type.prefix && !id.type.numbers)),
    ...subjects.map(({ name, types }) => find(index, name.includes('"') ? '' : name, types, false)),
  ]);
  const aside = new Map();
  for (const [i, { exact }] of inside.entries()) {
    const ranked = [...exact].sort((a, b) => b[1] - a[1]);
    for (const [record, rank] of subjects[i].aside ? ranked.slice(0, 1) : ranked) {
      if (subjects[i].aside) aside.set(record, subjects[i].name);
      else if (!whole.exact.has(record)) whole.exact.set(record, rank / 4);
    }
  }
  return { ...whole, aside };
}
