// Corrects typos. It is loaded only when a query needs it.

import { numbers, words } from './search-index.js';

/**
 * @typedef {import('./search-index.js').Index} Index
 * @typedef {import('./search-query.js').Query} Query
 * @typedef {import('./search-query.js').Word} Word
 */

const MIN_CORRECTED = 4;
const MAX_SPELLED = 20;
const MAX_SPELLED_DIGITS = 2;

/** @param {string} word */
const digitsOf = (word) => word.replace(/\D/g, '');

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
  const files = await Promise.all(lengths.map((length) => index.file('s', index.manifest.spelling.indexOf(length),
    (json) => ({ texts: words(json[0]), grades: numbers(json[1]) }))));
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
 * A word that some records have gives way only to one that many more have.
 * @param {Index} index
 * @param {Query} query
 * @param {Word[]} suspects
 */
export async function corrections(index, query, suspects) {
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
