// Scores records by the words and phrases of a query, and corrects typos.

import { eachPosting, numbers, words } from './search-index.js';
import { inflections } from './search-text.js';

/**
 * @typedef {import('./search-index.js').Index} Index
 * @typedef {import('./search-index.js').Term} Term
 * @typedef {import('./search-query.js').Query} Query
 * @typedef {import('./search-query.js').Word} Word
 * @typedef {Float32Array} Scores One for each record; 0 where it does not match.
 */

/** What each weight of a posting is worth: six grades in a text, then two in a title. */
const WORTH = [0.3, 0.5, 0.65, 0.8, 0.92, 1.02, 1.45, 1.8];
const AS_INFLECTION = 0.85;
const AS_PREFIX = 0.6;
const AS_PARTS = 0.8;
const MIN_CORRECTED = 4;
const MAX_SPELLED = 20;
const MAX_SPELLED_DIGITS = 2;

/** @param {string} word */
const digitsOf = (word) => word.replace(/\D/g, '');

/** @param {Term} term */
const isName = (term) => /[!#@]$/.test(term.text);

/**
 * Keeps what both have, with the sum of its scores.
 * @param {Scores} a
 * @param {Scores} b
 */
function both(a, b) {
  for (let id = 0; id < a.length; id++) a[id] = a[id] && b[id] && a[id] + b[id];
  return a;
}

/**
 * Multiplies by BM25's inverse document frequency.
 * @param {Scores} scores
 */
function byRarity(scores) {
  let count = 0;
  for (let id = 0; id < scores.length; id++) if (scores[id]) count++;
  const rarity = Math.log(1 + (scores.length - count + 0.5) / (count + 0.5));
  for (let id = 0; id < scores.length; id++) scores[id] *= rarity;
  return scores;
}

/**
 * @param {Index} index
 * @param {string} word
 * @param {boolean} open
 */
async function scoreTerm(index, word, open) {
  // "1.2" may go on as "1.2.3", but not as "1.23".
  const prefix = /^[\d.]+$/.test(word) ? word + '.' : word;
  const forms = inflections(word);
  const found = await Promise.all([index.exact(word), ...forms.map((form) => index.exact(form)), open ? index.startingWith(prefix) : []]);
  const scores = new Float32Array(index.size);
  for (const term of found.flat()) {
    if (isName(term)) continue;
    const quality = term.text === word ? 1 : forms.includes(term.text) ? AS_INFLECTION : AS_PREFIX;
    eachPosting(term, (id, weight) => (scores[id] = Math.max(scores[id], quality * WORTH[weight])));
  }
  return byRarity(scores);
}

/**
 * @param {Index} index
 * @param {Word} word
 * @param {boolean} loosely Let any name match as its parts, and any word as a prefix.
 */
async function scoreWord(index, word, loosely) {
  const parts = word.loose || (loosely && word.parts.length > 1) ? word.parts : [];
  const [scores, ...ofParts] = await Promise.all([
    scoreTerm(index, word.term, word.open || loosely),
    ...parts.map((part, i) => scoreTerm(index, part, i === parts.length - 1 && loosely)),
  ]);
  if (parts.length > 0) ofParts.reduce(both).forEach((score, id) => (scores[id] ||= (score * AS_PARTS) / parts.length));
  return scores;
}

/**
 * @param {Index} index
 * @param {string[]} phrase
 */
async function scorePhrase(index, phrase) {
  const scores = new Float32Array(index.size);
  const terms = (await Promise.all(phrase.map((word) => index.exact(word)))).flat();
  if (terms.length < phrase.length) return scores;
  const [first, ...rest] = terms.length > 1 ? await Promise.all(terms.map((term) => index.positions(term))) : [];
  eachPosting(terms[0], (id, weight) => {
    const follows = (/** @type {number} */ start) => rest.every((next, i) => next.get(id)?.includes(start + i + 1));
    if (!first || first.get(id)?.some(follows)) scores[id] = WORTH[weight];
  });
  return byRarity(scores);
}

/**
 * Scores the records that have every word and phrase.
 * @param {Index} index
 * @param {Query} query
 * @param {boolean} loosely
 * @returns {Promise<Scores>}
 */
export async function scoreText(index, query, loosely) {
  const all = await Promise.all([
    ...query.words.map((word) => scoreWord(index, word, loosely)),
    ...query.phrases.map((phrase) => scorePhrase(index, phrase)),
  ]);
  return all.length > 0 ? all.reduce(both) : new Float32Array(index.size);
}

/**
 * Reports whether one letter was added, dropped, changed or swapped with its neighbour.
 * @param {string} a
 * @param {string} b
 */
function oneEditApart(a, b) {
  if (a[0] !== b[0] && a[a.length - 1] !== b[b.length - 1]) return false; // most words, for speed
  if (a.length < b.length) [a, b] = [b, a];
  let i = 0;
  while (i < b.length && a[i] === b[i]) i++;
  if (a.length !== b.length) return a.length === b.length + 1 && a.endsWith(b.slice(i));
  return i < a.length && (a.endsWith(b.slice(i + 1)) || (a[i] === b[i + 1] && a[i + 1] === b[i] && a.endsWith(b.slice(i + 2))));
}

/**
 * Returns the words of the index that are one edit from a word, with the bit
 * length of their number of records, less that of the word itself. A digit is
 * never a typo: v1beta2 is not v1beta1.
 * @param {Index} index
 * @param {string} word
 */
async function neighbours(index, word) {
  if (word.length < MIN_CORRECTED || /[^\p{L}\p{M}\d]/u.test(word) || digitsOf(word).length > MAX_SPELLED_DIGITS) return [];
  const lengths = index.manifest.spelling.filter((length) => Math.abs(length - Math.min(word.length, MAX_SPELLED)) <= 1);
  const files = await Promise.all(lengths.map((length) => index.file(`s${length}`, (json) => ({ texts: words(json[0]), grades: numbers(json[1]) }))));
  const near = [];
  let own = 0;
  for (const { texts, grades } of files) {
    for (let i = 0; i < texts.length; i++) {
      if (texts[i] === word) own = grades[i];
      else if (oneEditApart(texts[i], word) && digitsOf(texts[i]) === digitsOf(word)) near.push({ text: texts[i], grade: grades[i] });
    }
  }
  return near.map(({ text, grade }) => ({ text, known: own > 0, gain: grade - own }));
}

/**
 * Returns the query with one word put right, in up to three ways, the likeliest first.
 * A word that no record has is suspected before one that is merely rare.
 * @param {Index} index
 * @param {Query} query
 */
export async function corrections(index, query) {
  const counts = await Promise.all(query.words.map(async ({ term }) => (await index.exact(term))[0]?.postings.length ?? 0));
  const least = Math.min(...counts);
  const suspects = query.words.filter((_, i) => counts[i] === least).slice(0, 3);
  const found = await Promise.all(suspects.map(async (word) => (await neighbours(index, word.term)).map((near) => ({ word, ...near }))));
  return found.flat()
    .filter(({ known, gain }) => !known || gain > 3)
    .sort((a, b) => b.gain - a.gain)
    .slice(0, 3)
    .map(({ word, text }) => query.text.slice(0, word.start) + respell(query.text.slice(word.start, word.end), text) + query.text.slice(word.end));
}

/**
 * Makes the edit in the word as it was typed, so that it keeps its capitals and underscores.
 * @param {string} typed
 * @param {string} term
 */
function respell(typed, term) {
  const letters = typed.split(/(?<![_-])/);
  const same = (/** @type {string | undefined} */ letter, /** @type {string | undefined} */ c) => letter?.at(-1)?.toLowerCase() === c;
  let head = 0;
  let tail = 0;
  const shorter = Math.min(letters.length, term.length);
  while (head < shorter && same(letters[head], term[head])) head++;
  while (head + tail < shorter && same(letters.at(-1 - tail), term.at(-1 - tail))) tail++;
  return letters.slice(0, head).join('') + term.slice(head, term.length - tail) + letters.slice(letters.length - tail).join('');
}
