// Scores records by the words and phrases of a query.

import { eachPosting } from './search-index.js';
import { stem } from './search-text.js';

/**
 * @typedef {import('./search-index.js').Index} Index
 * @typedef {import('./search-query.js').Query} Query
 * @typedef {import('./search-query.js').Word} Word
 * @typedef {Float32Array} Scores One for each record; 0 where it does not match.
 *
 * @typedef {object} Matches
 * @property {Scores} scores Of the records that have every phrase, and every word that is needed.
 * @property {Float32Array} shares How much of the query's weight each record has, 0 to 1.
 * @property {Uint32Array} lacks For each record, a bit for each word that it lacks.
 * @property {number[]} counts How many records have each word.
 * @property {string[]} others The names that words stand for, such as persistentvolumeclaim for pvc.
 * @property {string[][]} related For each word, those that count for a little in a record that lacks it.
 */

/** What each weight of a posting is worth: six grades in a text, then two in a title. */
const WORTH = [0.3, 0.5, 0.65, 0.8, 0.92, 1.02, 1.45, 1.8];
/** In a text that lacks other words, having a word counts for more than how it has it. */
const WORTH_IN_PART = (/** @type {number} */ worth) => 0.35 + 0.65 * Math.min(worth, 1);
const AS_FORM = 0.85;
const AS_ALIAS = 0.85;
const AS_PARTS = 0.8;
const AS_PREFIX = 0.6;
const AS_RELATIVE = 0.8;
/** With so many hits that have every word, the others are not worth more files. */
const ENOUGH_WHOLE = 5;
/** The share of their weight that words add by standing together as in the query. */
const AS_BONUS = 0.25;
const MAX_COMPOUND_WORDS = 3;

/** @param {Scores} scores */
function count(scores) {
  let n = 0;
  for (let id = 0; id < scores.length; id++) if (scores[id]) n++;
  return n;
}

/**
 * BM25's inverse document frequency.
 * @param {number} n How many records have a word.
 * @param {number} of
 */
const rarity = (n, of) => Math.log(1 + (of - n + 0.5) / (n + 0.5));

/**
 * Raises scores to others, where those are higher.
 * @param {Scores} scores
 * @param {Scores} others
 * @param {number} quality
 */
function raise(scores, others, quality) {
  for (let id = 0; id < scores.length; id++) if (others[id]) scores[id] = Math.max(scores[id], others[id] * quality);
}

/**
 * Scores the records that have a word in any form, as separate words, or under another name.
 * @param {Index} index
 * @param {string} word
 * @param {boolean} open
 * @param {string[]} [others] Gets the other names; without it, they are not followed.
 * @returns {Promise<Scores>}
 */
async function scoreTerm(index, word, open, others) {
  const root = stem(word);
  // "1.2" may go on as "1.2.3", but not as "1.23".
  const longer = /^[\d.]+$/.test(word) ? `${word}.` : word;
  const start = root.length > 2 && /[a-z]$/.test(root) ? root.replace(/[ie]$/, '') : '';
  const terms = await (start ? index.startingWith(start) : open ? index.startingWith(word) : index.between(word, `${word}>`));
  if (!start && /[a-z]$/.test(word)) terms.push(...(await index.exact(`${word}s`)));
  const scores = new Float32Array(index.size);
  const aliases = [];
  for (const term of terms) {
    const [text, alias] = term.text.replace(/\+$/, '').split('=');
    const quality = /[!#@]$/.test(text) ? 0 : text === word ? 1 : stem(text) === root || text === `${word}s` ? AS_FORM : open && !alias && text.startsWith(longer) ? AS_PREFIX : 0;
    if (quality && alias) aliases.push(alias);
    else if (quality) eachPosting(term, (id, weight) => (scores[id] = Math.max(scores[id], quality * WORTH[weight] * (term.text === text ? 1 : AS_FORM))));
  }
  others?.push(...aliases);
  for (const found of await Promise.all(others ? aliases.map((alias) => scoreTerm(index, alias, false)) : [])) raise(scores, found, AS_ALIAS);
  return scores;
}

/**
 * @param {Index} index
 * @param {Word} word
 * @param {boolean} loosely Let any name match as its parts, and any word as a prefix.
 * @param {string[]} others
 */
async function scoreWord(index, word, loosely, others) {
  const parts = word.loose || (loosely && !word.needed && word.parts.length > 1) ? word.parts : [];
  const [scores, ...ofParts] = await Promise.all([
    scoreTerm(index, word.term, word.open || loosely, others),
    ...parts.map((part, i) => scoreTerm(index, part, i === parts.length - 1 && loosely)),
  ]);
  if (parts.length === 0) return scores;
  // Where "apiserver" often has "kube-" before it, it means the same without.
  const rest = word.loose && count(scores) > 0 ? await scoreTerm(index, parts.slice(1).join(''), false) : undefined;
  const means = rest && 3 * count(scores) >= count(rest);
  raise(scores, ofParts.reduce((a, b) => a.map((score, id) => Math.min(score, b[id]))), AS_PARTS);
  if (means) raise(scores, rest, AS_PREFIX);
  if (means) others.push(parts.slice(1).join(''));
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
  return scores;
}

/**
 * Returns each run of words that may be one name, as "api server" may be apiserver.
 * @param {Query} query
 */
function compounds({ words, text }) {
  return words.flatMap((_, from) => {
    const runs = [];
    for (let to = from + 1; to < Math.min(from + MAX_COMPOUND_WORDS, words.length) && text.slice(words[to - 1].end, words[to].start) === ' '; to++) {
      runs.push({ from, to, term: words.slice(from, to + 1).map(({ term }) => term).join('') });
    }
    return runs;
  });
}

/**
 * Credits the records that lack a word, yet have one like it: "panic" for "crash".
 * @param {Index} index
 * @param {Query} query
 * @param {Matches} matches
 * @param {number[]} weights Of each word and phrase.
 */
async function creditRelatives(index, query, matches, weights) {
  const { relatives } = await import('./search-related.js');
  const { scores, shares, lacks } = matches;
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  matches.related = query.words.map(({ term }) => relatives(term));
  const found = await Promise.all(matches.related.map((words) => Promise.all(words.map((word) => scoreTerm(index, word, false)))));
  found.forEach(([any, ...rest], n) => {
    if (!any) return;
    for (const more of rest) raise(any, more, 1);
    const weight = AS_RELATIVE * Math.min(rarity(count(any), index.size), weights[n] || Infinity);
    for (let id = 0; id < index.size; id++) {
      if (!(any[id] && scores[id] && lacks[id] & (1 << n))) continue;
      scores[id] += weight * WORTH_IN_PART(any[id]);
      shares[id] += weight / total;
    }
  });
}

/**
 * @param {Index} index
 * @param {Query} query
 * @param {boolean} loosely
 * @returns {Promise<Matches>}
 */
export async function scoreText(index, query, loosely) {
  const { size } = index;
  const runs = compounds(query);
  /** @type {string[]} */
  const others = [];
  const [words, phrases, joined, minor] = await Promise.all([
    query.words.map((word) => scoreWord(index, word, loosely, others)),
    query.phrases.map((phrase) => scorePhrase(index, phrase)),
    runs.map(({ term }) => scoreTerm(index, term, false, others)),
    query.minor.map((word) => scorePhrase(index, [word])),
  ].map((list) => Promise.all(list)));
  runs.forEach(({ from, to }, n) => words.slice(from, to + 1).forEach((word) => raise(word, joined[n], AS_FORM)));
  others.push(...runs.filter((_, n) => joined[n].some(Boolean)).map(({ term }) => term));

  const units = [...words, ...phrases];
  const counts = units.map(count);
  const weights = counts.map((n) => (n > 0 ? rarity(n, size) : 0));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const [scores, shares, lacks] = [new Float32Array(size), new Float32Array(size), new Uint32Array(size)];
  const inPart = new Float32Array(size);
  units.forEach((unit, n) => {
    for (let id = 0; id < size; id++) {
      if (unit[id]) {
        scores[id] += weights[n] * unit[id];
        inPart[id] += weights[n] * WORTH_IN_PART(unit[id]);
        shares[id] += weights[n] / total;
      } else if (query.words[n]?.needed === false) lacks[id] |= 1 << n;
      else scores[id] = -Infinity;
    }
  });
  let [whole, partial] = [0, 0];
  for (let id = 0; id < size; id++) {
    if (scores[id] <= 0) scores[id] = 0;
    else if (lacks[id]) [scores[id], partial] = [inPart[id], partial + 1];
    else whole++;
  }
  const favour = (/** @type {Scores} */ those, /** @type {number} */ weight) => {
    for (let id = 0; id < size; id++) if (those[id] && scores[id]) scores[id] += AS_BONUS * weight;
  };
  runs.forEach(({ from, to }, n) => favour(joined[n], Math.min(2 * rarity(count(joined[n]), size), weights[from] + weights[to])));
  for (const word of minor) favour(word, 2 * rarity(count(word), size));
  const matches = { scores, shares, lacks, counts: counts.slice(0, words.length), others, related: [] };
  if (whole < ENOUGH_WHOLE && partial > 0 && /\s/.test(query.text)) await creditRelatives(index, query, matches, weights);
  return matches;
}
