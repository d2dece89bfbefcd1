// Narrows an answer by type, kind, SIG and release, and counts what each choice would leave.

import { numbers } from './search-index.js';

/**
 * @typedef {import('./search-index.js').Index} Index
 * @typedef {Record<string, string>} Choices The value of each filter that is set.
 *
 * @typedef {object} Option
 * @property {string} value
 * @property {string} label
 * @property {number[]} runs Its records: the start and the end of each stretch.
 * @property {boolean} [sub] It is a release of the line above it.
 *
 * @typedef {{name: string, label: string, options: Option[]}} Facet
 * @typedef {{name: string, label: string, options: (Option & {count: number, chosen: boolean})[]}} Counted
 */

export const FILTERS = ['type', 'kind', 'sig', 'release'];

/**
 * Decodes an option; see runs in facets.go.
 * @param {string[]} option
 * @returns {Option}
 */
function decodeOption([value, label, encoded]) {
  const steps = numbers(encoded);
  const runs = [];
  for (let i = 0, at = 0; i < steps.length; i++) runs.push((at += steps[i] >> 1), (at += steps[i] & 1 ? steps[++i] + 2 : 1));
  return { value, label: label || value, runs };
}

/**
 * Reads the filters of a URL, as people write them too: "SIG Node", "1.30", "1.30.2".
 * @param {URLSearchParams} parameters
 * @returns {Choices}
 */
export function readChoices(parameters) {
  return Object.fromEntries(FILTERS.flatMap((name) => {
    const value = parameters.get(name)?.trim().toLowerCase() ?? '';
    if (name === 'release') return value ? [[name, value.replace(/^\d/, 'v$&').replace(/^v\d+\.\d+$/, '$&.x')]] : [];
    return value ? [[name, value]] : [];
  }));
}

/**
 * @param {Index} index
 * @param {Choices} choices
 * @returns {Promise<Facet[]>}
 */
export async function loadFacets(index, choices) {
  /** @typedef {{name: string, label: string, options: string[][]}} Encoded */
  const [facets, byLine] = await Promise.all([
    index.file('facets', 0, (/** @type {Encoded[]} */ json) => json.map((facet) => ({ ...facet, options: facet.options.map(decodeOption) }))),
    choices.release && index.file('releases', 0, (/** @type {Record<string, string[][]>} */ json) => new Map(Object.entries(json))),
  ]);
  /** Opens the line that is chosen, or that has the chosen release. */
  const withReleases = (/** @type {Option} */ line) => {
    const releases = (byLine && byLine.get(line.value)) || [];
    if (line.value !== choices.release && !releases.some(([value]) => value === choices.release)) return [line];
    return [line, ...releases.map((release) => ({ ...decodeOption(release), sub: true }))];
  };
  return [
    { name: 'type', label: 'Type', options: index.manifest.classes.map(({ id, label }) => ({ value: id, label, runs: index.range(id) })) },
    ...facets.map((facet) => (facet.name === 'release' ? { ...facet, options: facet.options.flatMap(withReleases) } : facet)),
  ];
}

/**
 * Returns every number that has a record.
 * @param {Index} index
 */
export const allRecords = (index) => index.file('used', 0, (/** @type {string} */ encoded) => {
  const { runs } = decodeOption(['', '', encoded]);
  return runs.flatMap((start, i) => (i % 2 ? [] : Array.from({ length: runs[i + 1] - start }, (_, n) => start + n)));
});

/**
 * Returns, for each record, how many of some records come before it.
 * @param {number[]} ids
 * @param {number} size
 */
function countsBefore(ids, size) {
  const before = new Int32Array(size + 1);
  for (const id of ids) before[id + 1] = 1;
  for (let id = 0; id < size; id++) before[id + 1] += before[id];
  return before;
}

/**
 * @param {number[]} runs
 * @param {Int32Array} before
 */
function countIn(runs, before) {
  let count = 0;
  for (let i = 0; i < runs.length; i += 2) count += before[runs[i + 1]] - before[runs[i]];
  return count;
}

/**
 * Keeps the records that pass every filter. Each option's count is of the records
 * that pass the other filters, so it is what choosing that option would show.
 * @param {number[]} ids
 * @param {number} size The number of records in the index.
 * @param {Facet[]} facets
 * @param {Choices} choices
 * @returns {{ids: number[], facets: Counted[]}}
 */
export function narrow(ids, size, facets, choices) {
  const picked = facets.map(({ name, options }) => choices[name] && options.find(({ value, label }) =>
    [value, label.toLowerCase(), `${name} ${label.toLowerCase()}`, `${name}/${value}`, `${name}-${value}`].includes(choices[name])));

  // A bit for each filter that a record fails.
  const fails = new Uint8Array(size);
  picked.forEach((option, n) => {
    if (!choices[facets[n].name]) return;
    const runs = [0, ...(option ? option.runs : []), size];
    for (let i = 0; i < runs.length; i += 2) for (let id = runs[i]; id < runs[i + 1]; id++) fails[id] |= 1 << n;
  });
  const passing = ids.filter((id) => !fails[id]);
  const passingBefore = countsBefore(passing, size);

  const counted = facets.map(({ name, label, options }, n) => {
    const before = choices[name] ? countsBefore(ids.filter((id) => (fails[id] & ~(1 << n)) === 0), size) : passingBefore;
    const all = options.map((option) => ({ ...option, chosen: option === picked[n], count: countIn(option.runs, before) }));
    // A value that the site does not have is listed too, so that it can be taken off.
    if (choices[name] && !picked[n]) all.push({ value: choices[name], label: choices[name], runs: [], chosen: true, count: 0 });
    return { name, label, options: all.filter(({ count, chosen }) => count > 0 || chosen) };
  });
  return { ids: passing, facets: counted.filter(({ options }) => options.length > 0) };
}

/**
 * Under a release filter, a change lands on its note in that release.
 * @param {string | undefined} release
 * @param {import('./search-engine.js').Hit} hit
 */
export function landingIn(release, hit) {
  const line = release?.endsWith('.x') && release.slice(0, -2);
  const place = hit.places.find((at) => at.release === release || (line && `${at.release}.`.startsWith(`${line}.`)));
  return place ? { ...hit, places: [place, ...hit.places.filter((other) => other !== place)] } : hit;
}
