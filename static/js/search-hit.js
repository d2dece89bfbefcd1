// Draws hits and messages. Whatever comes from the index or the query goes in as text nodes.

import { element } from './search-dom.js';
import { base, isWhole } from './search-engine.js';
import { cut, stem } from './search-text.js';

/**
 * @typedef {import('./search-engine.js').Answer} Answer
 * @typedef {import('./search-engine.js').Hit} Hit
 * @typedef {import('./search-query.js').Query} Query
 * @typedef {import('./search-text.js').Part} Part
 * @typedef {{start: number, end: number, of: number}} Match A span of a text, and which word or phrase it is.
 */

const MAX_PLACES = 4;

/**
 * Finds the words and phrases of a query in a text, in any of their forms and under their other names.
 * @param {Answer} answer
 * @param {Part[]} parts
 * @param {string[]} lacks The words whose relatives stand in for them.
 */
function matches({ query, matches: { others, related } }, parts, lacks) {
  const standIns = related.filter((_, n) => lacks.includes(query.text.slice(query.words[n].start, query.words[n].end))).flat();
  const words = [...query.words, ...[...others, ...standIns].map((term) => ({ term, parts: [term], open: false }))];
  const runs = [...words.map((word) => word.parts), ...query.phrases];
  const stems = words.map(({ term }) => stem(term));
  /** @type {Match[]} */
  const found = [];
  for (let i = 0; i < parts.length; i++) {
    // How many parts each word or phrase covers, from here on.
    const lengths = runs.map((run, n) => {
      if (run.every((term, k) => parts[i + k]?.term === term)) return run.length;
      const word = words[n];
      let spelled = '';
      for (let k = i; k < parts.length && word?.term.startsWith(spelled); k++) {
        spelled += parts[k].term;
        const begun = word.open && spelled.startsWith(word.term) && (k === i || parts[k].joined);
        if (begun || stem(spelled) === stems[n] || spelled === `${word.term}s`) return k - i + 1;
      }
      return 0;
    });
    const length = Math.max(0, ...lengths);
    if (length > 0) found.push({ start: parts[i].start, end: parts[(i += length - 1)].end, of: lengths.indexOf(length) });
  }
  return found;
}

/**
 * Returns the stretch of a text that has the most of a query, with the matches marked.
 * @param {string} text
 * @param {Match[]} found
 * @param {number} length
 */
function snippet(text, found, length) {
  const lead = Math.floor(length / 5);
  const variety = (/** @type {number} */ start) =>
    new Set(found.filter((match) => match.start >= start && match.end <= start + length - lead / 2).map((match) => match.of)).size;
  let from = 0;
  for (const match of text.length > length ? found.slice(0, 50) : []) {
    const start = Math.min(match.start - lead, text.length - length + lead);
    if (start > 0 && variety(start) > variety(from)) from = start;
  }
  // Cut between words where there are any, and never inside a surrogate pair.
  const boundary = (/** @type {number} */ at) => {
    const space = text.lastIndexOf(' ', at);
    return space > at - 20 && space > 0 ? space : at - Number(/[\udc00-\udfff]/.test(text[at]));
  };
  const to = from + length < text.length ? boundary(from + length) : text.length;
  let at = from && boundary(from);
  /** @type {(Node | string)[]} */
  const nodes = [at > 0 ? '…' : ''];
  for (const { start, end } of found) {
    if (start < at || start >= to) continue;
    nodes.push(text.slice(at, start), element('mark', {}, text.slice(start, end)));
    at = end;
  }
  return [...nodes, text.slice(at, to), to < text.length ? ' …' : ''];
}

/** @param {Hit['places'][number]} place */
const placeURL = ({ release, anchor }) => `/releases/${release}/${anchor && '#'}${anchor}`;

/** @param {Hit} hit */
export const targetOf = (hit) => base + (hit.url || placeURL(hit.places[0]));

/**
 * Lists the releases of a hit: the one it lands in, then final ones before pre-releases.
 * @param {Hit} hit
 * @param {boolean} linked
 */
function releases({ places }, linked) {
  const isPre = (/** @type {{release: string}} */ place) => Number(place.release.includes('-'));
  const all = [places[0], ...places.slice(1).sort((a, b) => isPre(a) - isPre(b))]
    .filter((place, i, list) => list.findIndex(({ release }) => release === place.release) === i);
  const shown = all.slice(0, linked ? MAX_PLACES : 2).flatMap((place, i) =>
    [i > 0 ? ', ' : '', linked ? element('a', { href: base + placeURL(place) }, place.release) : place.release]);
  const more = all.length - shown.length / 2;
  return [...shown, more > 0 ? ` and ${more} more` : ''];
}

/**
 * Returns what a hit shows: its type, its title, a snippet, a line of facts and the words that it lacks.
 * A note has no title, so its snippet stands for one.
 * @param {Hit} hit
 * @param {Answer} answer
 * @param {boolean} roomy It is on the search page, and holds its own links.
 */
export function drawHit(hit, answer, roomy) {
  const text = snippet(hit.text, matches(answer, hit.parts, hit.lacks), roomy ? 220 : 120);
  const style = !hit.title ? ' plain' : hit.type.code ? ' code' : '';
  const title = element(roomy ? 'a' : 'span', { className: `hit-title${style}` },
    ...(hit.title ? snippet(hit.title, matches(answer, cut(hit.title), hit.lacks), 200) : hit.text ? text : ['A note with no text']));
  if (roomy) title.setAttribute('href', targetOf(hit));

  const number = hit.title ? undefined : /^pr-(\d+)/.exec(hit.places[0]?.anchor)?.[1];
  const facts = [hit.detail, number && `#${number}`].filter(Boolean).join(' · ');
  const places = hit.places.length > 0 ? [facts && ' · ', ...releases(hit, roomy)] : [];
  return [
    element('span', { className: `badge ${hit.type.tone ?? ''}` }, hit.type.label),
    title,
    ...(hit.title && hit.text ? [element('span', { className: 'hit-text' }, ...text)] : []),
    element('span', { className: 'hit-facts' }, facts, ...places),
    ...(hit.lacks.length > 0 ? [element('span', { className: 'hit-lacks' }, 'Lacks: ', ...hit.lacks.flatMap((word, i) => [i > 0 ? ', ' : '', element('s', {}, word)]))] : []),
  ];
}

/** Writes a number with commas. */
export const grouped = new Intl.NumberFormat('en').format;

/** @param {number} n */
export const counted = (n) => `${grouped(n)} result${n === 1 ? '' : 's'}`;

/**
 * Counts hits, and says how many of them have every word if not all do.
 * @param {Answer} answer
 * @param {number[]} ids
 */
export function tally(answer, ids) {
  const whole = ids.filter((id) => isWhole(answer, id)).length;
  return counted(ids.length) + (whole < ids.length && answer.query.text ? `, ${whole > 0 ? grouped(whole) : 'none'} with every word` : '');
}

/**
 * Says that there is no hit.
 * @param {Query} query
 */
export function nothingFound({ id, text }) {
  if (!id) return `No results for “${text}”.`;
  if (id.repo) return `No results: ${id.name} is of another repository, ${id.repo}.`;
  return `No results: this site knows no ${id.type.numbers ? '' : `${id.type.one} `}${id.name}.`;
}

export const FAILED = 'The search index could not be loaded.';
