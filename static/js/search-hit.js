// Draws hits and messages. Whatever comes from the index or the query goes in as text nodes.

import { element } from './search-dom.js';
import { base } from './search-engine.js';
import { cut, inflections } from './search-text.js';

/**
 * @typedef {import('./search-engine.js').Answer} Answer
 * @typedef {import('./search-engine.js').Hit} Hit
 * @typedef {import('./search-query.js').Query} Query
 * @typedef {import('./search-text.js').Part} Part
 * @typedef {{start: number, end: number, of: number}} Match A span of a text, and which word or phrase it is.
 */

const MAX_PLACES = 4;

/** @type {Record<string, string>} */
const TONES = { type: 'purple', field: 'purple', package: 'purple', symbol: 'purple', operation: 'purple', release: 'blue',
  gate: 'green', flag: 'green', metric: 'green', kep: 'amber', cve: 'red' };
const IDENTIFIERS = ['type', 'field', 'package', 'symbol', 'operation', 'gate', 'flag', 'metric', 'dependency'];

/**
 * Finds the words and phrases of a query in a text.
 * @param {Query} query
 * @param {Part[]} parts
 */
function matches(query, parts) {
  const forms = query.words.map((word) => [word.term, ...inflections(word.term)]);
  const runs = [...query.words.map((word) => word.parts), ...query.phrases];
  /** @type {Match[]} */
  const found = [];
  for (let i = 0; i < parts.length; i++) {
    // How many parts each word or phrase covers, from here on.
    const lengths = runs.map((run, n) => {
      if (run.every((term, k) => parts[i + k]?.term === term)) return run.length;
      const word = query.words[n];
      let spelled = '';
      for (let k = i; word?.term.startsWith(spelled) && (k === i || parts[k]?.joined); k++) {
        spelled += parts[k].term;
        if (forms[n].includes(spelled) || (word.open && spelled.startsWith(word.term))) return k - i + 1;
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
 * Returns what a hit shows: its type, its title, a snippet and a line of facts.
 * A note has no title, so its snippet stands for one.
 * @param {Hit} hit
 * @param {Query} query
 * @param {boolean} roomy It is on the search page, and holds its own links.
 */
export function drawHit(hit, query, roomy) {
  const text = snippet(hit.text, matches(query, hit.parts), roomy ? 220 : 120);
  const style = !hit.title ? ' plain' : IDENTIFIERS.includes(hit.type.id) ? ' code' : '';
  const title = element(roomy ? 'a' : 'span', { className: `hit-title${style}` },
    ...(hit.title ? snippet(hit.title, matches(query, cut(hit.title)), 200) : hit.text ? text : ['A note with no text']));
  if (roomy) title.setAttribute('href', targetOf(hit));

  const number = hit.title ? undefined : /^pr-(\d+)/.exec(hit.places[0]?.anchor)?.[1];
  const facts = [hit.detail, number && `#${number}`].filter(Boolean).join(' · ');
  const places = hit.places.length > 0 ? [facts && ' · ', ...releases(hit, roomy)] : [];
  return [
    element('span', { className: `badge ${TONES[hit.type.id] ?? ''}` }, hit.type.label),
    title,
    ...(hit.title && hit.text ? [element('span', { className: 'hit-text' }, ...text)] : []),
    element('span', { className: 'hit-facts' }, facts, ...places),
  ];
}

/** Writes a number with commas. */
export const grouped = new Intl.NumberFormat('en').format;

/** @param {number} n */
export const counted = (n) => `${grouped(n)} result${n === 1 ? '' : 's'}`;

/**
 * Says that there is no hit.
 * @param {Query} query
 */
export function nothingFound({ id, text }) {
  if (!id) return `No results for “${text}”.`;
  if (id.repo) return `No results: ${id.label} is of another repository, ${id.repo}.`;
  const what = { pr: 'pull request', number: 'pull request', author: 'author', flag: 'flag', release: 'release', kep: '', cve: '' }[id.sort];
  return `No results: this site knows no ${what}${what && ' '}${id.label}.`;
}

export const FAILED = 'The search index could not be loaded.';
