// The prepared rules, which the Go package upgrade/usage documents, and the limits on a check.
// Each script in this folder but decode, yaml, node and worker mirrors the file of its name there.

/**
 * @typedef {{text: string, code?: boolean, url?: string}} Span
 * @typedef {{is?: string[], isNot?: string[], command?: string[], below?: number, above?: number, length?: boolean}} Test
 * @typedef {{start: number, end: number, since: number, past?: 'gone' | 'due', test?: Test, what: string, name?: string,
 *   change: string, breaks?: boolean, program?: string, url: string, text: Span[]}} Rule
 * @typedef {{under: string[], holds: 'flags' | 'gates' | 'query' | 'files' | 'encoded' | 'fields' | 'patches' | 'nothing', program?: string}} Place
 * @typedef {{when: number[][], names: Record<string, string>, html: string, markdown: string, gist: Span[]}} Note
 * @typedef {{stamp: string, programs: string[], gateFlag: string, places: Map<string, Place[]>, kinds: Map<string, string>,
 *   shapes: Map<string, Map<string, string>>, charts: Map<string, string[]>, rules: Map<string, Rule[]>, notes: Note[],
 *   reach: {of: string[], text: string, spans: number[][]}[]}} Rules
 */

export const MAX_BYTES = 64 << 20;
export const MAX_FILES = 20_000;

/**
 * Makes maps of the tables in the JSON, since users' files supply the keys.
 * @param {any} json
 * @returns {Rules}
 */
export function unpack(json) {
  /** @param {Record<string, any>} table */
  const map = (table) => new Map(Object.entries(table));
  const shapes = new Map(Object.entries(json.shapes).map(([shape, fields]) => [shape, map(fields)]));
  return { ...json, shapes, places: map(json.places), kinds: map(json.kinds), charts: map(json.charts), rules: map(json.rules) };
}

/** @param {string} key */
export const placeKey = (key) => key.replace(/[-_+]/g, '').toLowerCase();

/**
 * Returns the place that a key below a path is.
 * @param {Rules} rules
 * @param {string[]} path
 * @param {string} key
 */
export function placeAt(rules, path, key) {
  return rules.places.get(key)?.find(({ under }) => under.every((above, i) => path[path.length - under.length + i] === above));
}

/** @param {string} flag */
export const flagName = (flag) => flag.replace(/^-+/, '').replaceAll('_', '-').toLowerCase();
