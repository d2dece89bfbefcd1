// Answers a query: which records match, in what order, and what the hits show.

import { landingIn, loadFacets, narrow, readChoices } from './search-filters.js';
import { Index } from './search-index.js';
import { findNames } from './search-names.js';
import { FEW_WORDS, isNumber, parse } from './search-query.js';
import { cut, stem } from './search-text.js';
import { scoreText } from './search-words.js';

/** Hits are loaded, and their order refined, so many at a time. */
export const PAGE = 10;

// The tiers of hits: a text with some of the words, a name among the words, a text with all, and the name itself.
const [SOME, ASIDE, ALL, NAMED] = [1, 2, 3, 4];
/** No score is as high, so a tier outranks it. */
const TIER = 1000;
const TOP_RANK = 7;
/** The start of a name counts as much as a rare word. */
const BEGUN = 8;
/** A text that lacks words needs this much of the share of the query that the tenth best has. */
const ENOUGH = 0.6;
/** When words are lacking the query is more likely a symptom, and its answer a note, most likely of a fix. */
const [AS_NOTE, AS_FIX] = [1.3, 1.3];

/**
 * @typedef {import('./search-query.js').Query} Query
 *
 * @typedef {object} Answer
 * @property {Index} index
 * @property {Query} query As it was answered, with a typo put right.
 * @property {boolean} corrected
 * @property {string} [within] The release or line that a word of the query was taken for.
 * @property {import('./search-words.js').Matches} matches
 * @property {Uint8Array} tiers
 * @property {number[]} ids The records that match, best first.
 *
 * @typedef {import('./search-index.js').Row & {type: import('./search-index.js').Class, lacks: string[]}} Hit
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
    if (JSON.stringify(fresh.manifest) === JSON.stringify(index.manifest)) throw error;
    opened = Promise.resolve(fresh);
    return task(fresh);
  }
}

/**
 * Reports whether a hit lacks none of the query.
 * @param {Answer} answer
 * @param {number} id
 */
export const isWhole = ({ tiers }, id) => tiers[id] >= ALL;

/**
 * @param {Index} index
 * @param {Query} query
 * @param {boolean} loosely
 * @returns {Promise<Answer>}
 */
async function attempt(index, query, loosely) {
  const { id: named, text } = query;
  const [names, matches] = await Promise.all([
    findNames(index, query),
    scoreText(index, isNumber(named) && !named?.bare ? { ...query, words: [] } : query, loosely),
  ]);
  const { scores, shares, lacks } = matches;
  // Without its "@" or "--", a name is ordinary words, which say nothing of whether it exists.
  if (named?.type.prefix && !named.type.numbers && !named.bare && names.exact.size + (named.type.code ? names.begun.size : 0) === 0) scores.fill(0);
  // A part of one name is another name, so only several words may match in part.
  const inPart = !named && /\s/.test(text) && names.exact.size === 0;
  const best = shares.filter((_, id) => inPart && scores[id] > 0).sort().slice(-PAGE)[0];
  const tiers = new Uint8Array(index.size);
  for (let id = 0; id < tiers.length; id++) if (scores[id]) tiers[id] = !lacks[id] ? ALL : inPart && shares[id] >= ENOUGH * best ? SOME : 0;
  for (const [id, likelihood] of names.begun) [scores[id], tiers[id]] = [(tiers[id] === ALL ? scores[id] : 0) + BEGUN * likelihood, ALL];
  let first = 0;
  for (const { id: type, count, interest = 100 } of index.manifest.classes) {
    for (let id = first; id < first + count; id++) scores[id] *= (interest / 100) * (type === 'note' && tiers[id] === SOME ? AS_NOTE : 1);
    first += count;
  }
  for (const [id, name] of names.aside) {
    query.words.forEach(({ start, end }, n) => (lacks[id] &= ~(Number(name.includes(text.slice(start, end))) << n)));
    tiers[id] = Math.max(tiers[id], ASIDE);
  }
  for (const [id, rank] of names.exact) [scores[id], tiers[id]] = [rank, NAMED];
  return { index, query, corrected: false, matches, tiers, ids: bestFirst(tiers, scores) };
}

/**
 * Sorts by tier, score and id. Packing them into one number lets the engine's own sort do it.
 * @param {Uint8Array} tiers
 * @param {Float32Array} scores
 */
function bestFirst(tiers, scores) {
  const { length } = scores;
  const keys = [];
  for (let id = 0; id < length; id++) if (tiers[id]) keys.push(Math.round((tiers[id] * TIER + scores[id]) * 1000) * length + (length - 1 - id));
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
  const [answer, facets] = await Promise.all([attempt(index, parse(text.replace(version[0], ' ').trim(), index.manifest), false), loadFacets(index, choices)]);
  const { ids } = narrow(answer.ids, index.size, facets, choices);
  return isWhole(answer, ids[0]) ? { ...answer, ids, within: choices.release } : undefined;
}

/**
 * Tries the query with a typo put right in its rarest words.
 * @param {Answer} answer
 * @returns {Promise<Answer | undefined>}
 */
async function attemptCorrected({ index, query, matches: { counts } }) {
  const least = Math.min(...counts);
  if (query.pasted || (least > 0 && query.words.length > FEW_WORDS)) return;
  const { corrections } = await import('./search-typos.js');
  const texts = await corrections(index, query, query.words.filter((_, i) => counts[i] === least).slice(0, FEW_WORDS));
  const answers = await Promise.all(texts.map((text) => attempt(index, parse(text, index.manifest), false)));
  // The corrected word must be in the best hit, or it was as likely a word that the site lacks.
  const best = [NAMED, ALL].map((tier) => answers.find(({ ids, tiers }) => tiers[ids[0]] === tier)).find(Boolean) ?? answers.find(({ ids, matches }) =>
    least === 0 && ids.length > 0 && counts.every((count, i) => count > 0 || !(matches.lacks[ids[0]] & (1 << i))));
  return best && { ...best, corrected: true };
}

/**
 * Searches. When no hit has all of the query as typed, it is tried within a release that
 * it names, with a typo put right, and loosely, before hits with a part of it will do.
 * @param {Index} index
 * @param {string} typed
 * @returns {Promise<Answer>}
 */
export async function search(index, typed) {
  const query = parse(typed, index.manifest);
  const answer = await attempt(index, query, false);
  if (isWhole(answer, answer.ids[0]) || query.id || query.words.length === 0) return answer;
  const better = (await attemptInRelease(index, query)) ?? (await attemptCorrected(answer));
  if (better) return better;
  const loose = query.words.length <= FEW_WORDS && (await attempt(index, query, true));
  if (loose && isWhole(loose, loose.ids[0])) return loose;
  // In an error line, the reader's own names are in quotes: pods "web-0" is forbidden.
  const unquoted = answer.ids.length === 0 && query.words.length >= FEW_WORDS && query.text.replace(/"(\S+)"/g, '$1');
  return unquoted && unquoted !== query.text ? search(index, unquoted) : answer;
}

/**
 * Returns the share of the query's neighbouring parts that are neighbours in a text too.
 * @param {Query} query
 * @param {import('./search-text.js').Part[]} parts
 */
function closeness(query, parts) {
  const adjoin = (/** @type {{term: string}} */ second, /** @type {number} */ n) => parts.some(({ term }, i) =>
    i > 0 && stem(query.parts[n].term) === stem(parts[i - 1].term) && (term.startsWith(second.term) || stem(term) === stem(second.term)));
  return query.parts.slice(1).filter(adjoin).length / Math.max(query.parts.length - 1, 1);
}

/**
 * Returns what a hit's score is multiplied by, now that its text is known.
 * @param {Query} query
 * @param {Hit} hit
 */
function refinement(query, hit) {
  const title = cut(hit.title);
  const terms = new Set([...title, ...hit.parts].map(({ term }) => term));
  const asTyped = query.parts.filter(({ term }) => terms.has(term)).length / Math.max(query.parts.length, 1);
  const close = Math.max(closeness(query, hit.parts), closeness(query, title));
  // A symptom is in the reader's own order of words, but an error line is in the program's.
  return hit.lacks.length === 0 ? (1 + close) * (1 + asTyped) : (1 + close / (query.pasted ? 1 : 2)) * (hit.detail.startsWith('Fix') ? AS_FIX : 1);
}

/**
 * Grades how exactly a title spells a name. Plain lower case says nothing: "pod" means Pod.
 * @param {string} name
 * @param {string} title
 */
function spelling(name, title) {
  if (/^[a-z ]*$/.test(name)) return 0;
  if (title === name || (title === `--${name}` && name.includes('-'))) return 2;
  return title.endsWith(`.${name}`) ? 1 : 0;
}

/**
 * Loads a page of hits. With their texts at hand, it puts first the name that is
 * spelled as typed, and the text that has the words in the order typed.
 * @param {Answer} answer
 * @param {number[]} ids
 * @returns {Promise<Hit[]>}
 */
export async function loadHits({ index, query, matches: { scores, lacks }, tiers, within }, ids) {
  const ranked = await Promise.all(ids.map(async (id) => {
    const lacking = query.words.filter((_, n) => tiers[id] < ALL && lacks[id] & (1 << n));
    const hit = { ...(await index.row(id)), type: index.classOf(id), lacks: lacking.map(({ start, end }) => query.text.slice(start, end)) };
    // A PR is indexed as its change, but its number leads to its own page.
    if (isNumber(query.id) && tiers[id] === NAMED && scores[id] === TOP_RANK) {
      hit.title = `#${query.text}`;
      if (index.manifest.prPages) hit.url = `/pr/${query.text}/`;
    }
    const score = tiers[id] === NAMED ? scores[id] + 3.5 * spelling(query.text, hit.title) : scores[id] * refinement(query, hit);
    return { hit, score: tiers[id] * TIER + score };
  }));
  return ranked.sort((a, b) => b.score - a.score).map(({ hit }) => landingIn(within, hit));
}
