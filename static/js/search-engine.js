// Answers a query: which records match, in what order, and what the hits show.

import { landingIn, loadFacets, narrow, readChoices } from './search-filters.js';
import { Index } from './search-index.js';
import { findNames } from './search-names.js';
import { isNumber, parse } from './search-query.js';
import { cut, inflections } from './search-text.js';
import { corrections, scoreText } from './search-words.js';

/** Hits are loaded, and their order refined, so many at a time. */
export const PAGE = 10;

// A name outranks any text, and the start of one counts as much as a rare word.
const NAMED = 1000;
const TOP_NAME = 8 * NAMED;
const BEGUN = 8;

/** @type {Record<string, number>} How much a match in each class of record counts, if not 1. */
const INTEREST = { prose: 0.8, operation: 0.7, dependency: 0.8, author: 0.8, release: 0.8 };

/**
 * @typedef {import('./search-query.js').Query} Query
 *
 * @typedef {object} Answer
 * @property {Index} index
 * @property {Query} query As it was answered, with a typo put right.
 * @property {boolean} corrected
 * @property {string} [within] The release or line that a word of the query was taken for.
 * @property {Float32Array} scores
 * @property {number[]} ids The records that match, best first.
 *
 * @typedef {import('./search-index.js').Row & {type: import('./search-index.js').Class}} Hit
 */

/** The site's sub-path. */
export const base = document.documentElement.dataset.base ?? '';

/** @type {Promise<Index> | undefined} */
let opened;

/** @returns {Promise<Index>} The index, whose manifest is loaded on the first call. */
export function openIndex() {
  opened ??= Index.open(base).catch((error) => {
    opened = undefined;
    throw error;
  });
  return opened;
}

/**
 * Runs a task on the index. If a file is missing because the site was published
 * again since the manifest was loaded, the task runs again on the new index.
 * @template T
 * @param {(index: Index) => Promise<T>} task
 */
export async function withIndex(task) {
  const index = await openIndex();
  try {
    return await task(index);
  } catch (error) {
    const fresh = await Index.open(base);
    if (fresh.manifest.hash === index.manifest.hash) throw error;
    opened = Promise.resolve(fresh);
    return task(fresh);
  }
}

/**
 * @param {Index} index
 * @param {Query} query
 * @param {boolean} loosely
 * @returns {Promise<Answer>}
 */
async function attempt(index, query, loosely) {
  const sort = query.id?.sort;
  const [named, scores] = await Promise.all([
    findNames(index, query),
    sort === 'pr' ? new Float32Array(index.size) : scoreText(index, query, loosely),
  ]);
  // Without its "@" or "--", a name is ordinary words, which say nothing of whether it exists.
  if (named.exact.size === 0 && (sort === 'author' || (sort === 'flag' && named.begun.size === 0))) scores.fill(0);
  for (const [id, likelihood] of named.begun) scores[id] += BEGUN * likelihood;
  let first = 0;
  for (const { id, count } of index.manifest.classes) {
    if (id in INTEREST) for (let i = first; i < first + count; i++) scores[i] *= INTEREST[id];
    first += count;
  }
  for (const [id, rank] of named.exact) scores[id] = NAMED * (rank + 1);
  return { index, query, corrected: false, scores, ids: bestFirst(scores) };
}

/**
 * Sorts by score and then by id. Packing both into one number lets the engine's own sort do it.
 * @param {Float32Array} scores
 */
function bestFirst(scores) {
  const { length } = scores;
  const keys = [];
  for (let id = 0; id < length; id++) if (scores[id] > 0) keys.push(Math.round(scores[id] * 1000) * length + (length - 1 - id));
  const sorted = Float64Array.from(keys).sort();
  return keys.map((_, i) => length - 1 - (sorted[keys.length - 1 - i] % length));
}

/**
 * Takes a version among the words for a filter, as in "sidecar 1.28".
 * @param {Index} index
 * @param {Query} query
 * @returns {Promise<Answer | undefined>}
 */
async function attemptInRelease(index, { text }) {
  const version = /(?:^|\s)(?:in\s+)?(v?\d+\.\d+(?:\.(?:x|\d+)(?:-[\w.]+)?)?)(?:\s|$)/i.exec(text);
  if (!version) return;
  const choices = readChoices(new URLSearchParams({ release: version[1] }));
  const [answer, facets] = await Promise.all([attempt(index, parse(text.replace(version[0], ' ').trim(), ''), false), loadFacets(index, choices)]);
  const { ids } = narrow(answer.ids, index.size, facets, choices);
  return ids.length > 0 ? { ...answer, ids, within: choices.release } : undefined;
}

/**
 * Searches. What finds nothing as typed is tried within a release that it names,
 * with a typo put right, and then loosely.
 * @param {Index} index
 * @param {string} typed
 * @returns {Promise<Answer>}
 */
export async function search(index, typed) {
  const query = parse(typed, index.manifest.repo);
  const answer = await attempt(index, query, false);
  if (answer.ids.length > 0 || query.id || query.words.length === 0) return answer;
  const inRelease = await attemptInRelease(index, query);
  if (inRelease) return inRelease;
  const corrected = await Promise.all((await corrections(index, query)).map((text) => attempt(index, parse(text, ''), false)));
  const best = corrected.find(({ ids, scores }) => scores[ids[0]] >= NAMED) ?? corrected.find(({ ids }) => ids.length > 0);
  return best ? { ...best, corrected: true } : attempt(index, query, true);
}

/**
 * Returns the share of the query's neighbouring parts that are neighbours in a text too.
 * @param {Query} query
 * @param {import('./search-text.js').Part[]} parts
 */
function closeness(query, parts) {
  const forms = query.parts.map(({ term }) => [term, ...inflections(term)]);
  const adjoin = (/** @type {string[]} */ second, /** @type {number} */ n) => parts.some(({ term }, i) =>
    i > 0 && forms[n].includes(parts[i - 1].term) && (term.startsWith(second[0]) || second.includes(term)));
  return forms.slice(1).filter(adjoin).length / Math.max(forms.length - 1, 1);
}

/**
 * Grades how exactly a title spells a name. Plain lower case says nothing: "pod" means Pod.
 * @param {string} name
 * @param {string} title
 */
function spelling(name, title) {
  if (/^[a-z ]*$/.test(name)) return 0;
  if (title === name || title === `--${name}`) return 2;
  return title.endsWith(`.${name}`) ? 1 : 0;
}

/**
 * Loads a page of hits. With their texts at hand, it puts first the name that is
 * spelled as typed, and the text that has the words in the order typed.
 * @param {Answer} answer
 * @param {number[]} ids
 * @returns {Promise<Hit[]>}
 */
export async function loadHits({ index, query, scores, within }, ids) {
  const ranked = await Promise.all(ids.map(async (id) => {
    const hit = { ...(await index.row(id)), type: index.classOf(id) };
    // A PR is indexed as its change, but its number leads to its own page.
    if (isNumber(query) && scores[id] === TOP_NAME) {
      hit.title = `#${query.key}`;
      if (index.manifest.prPages) hit.url = `/pr/${query.key}/`;
    }
    const score = scores[id] >= NAMED
      ? scores[id] + 3.5 * NAMED * spelling(query.text, hit.title)
      : Math.min(scores[id] * (1 + Math.max(closeness(query, hit.parts), closeness(query, cut(hit.title)))), NAMED - 1);
    return { hit, score };
  }));
  return ranked.sort((a, b) => b.score - a.score).map(({ hit }) => landingIn(within, hit));
}
