// The page /search/: keeps the query and the filters in the URL, and shows their answer.

import { element, patch } from './search-dom.js';
import { PAGE, loadHits, search, withIndex } from './search-engine.js';
import { landingIn, loadFacets, narrow, readChoices } from './search-filters.js';
import { FAILED, counted, drawHit, grouped, nothingFound } from './search-hit.js';

/**
 * @typedef {import('./search-engine.js').Answer} Answer
 * @typedef {import('./search-filters.js').Choices} Choices
 * @typedef {import('./search-filters.js').Counted} Counted
 */

/** A longer list of options is cut to this until it is unfolded. */
const SHORT_LIST = 6;
/** Browsers refuse a page that changes its URL too often. */
const URL_INTERVAL_MS = 350;

const byID = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const input = /** @type {HTMLInputElement} */ (byID('q'));
const [results, status, filters, help, more, retry] =
  ['results', 'search--status', 'search--filters', 'search--help', 'search--more', 'search--retry'].map(byID);
const wide = matchMedia('(min-width: 56.01rem)');

/** @type {Choices} */
let choices = {};
let pages = 1;
let latest = 0;
let urlTimer = 0;
/** @type {Set<string>} The filters that show all their options. */
const unfolded = new Set();
/** @type {Map<string, boolean>} The filters that the reader opened or closed. */
const toggled = new Map();

/** @param {Choices} chosen */
function addressOf(chosen) {
  const parameters = new URLSearchParams(Object.entries({ q: input.value, ...chosen }).filter(([, value]) => value));
  return `${location.pathname}${parameters.size > 0 ? '?' : ''}${parameters}`;
}

function saveAddress() {
  clearTimeout(urlTimer);
  try {
    history.replaceState({ pages }, '', addressOf(choices));
  } catch {
    urlTimer = window.setTimeout(saveAddress, URL_INTERVAL_MS);
  }
}

function readAddress() {
  const parameters = new URLSearchParams(location.search);
  input.value = parameters.get('q') ?? '';
  choices = readChoices(parameters);
  pages = history.state?.pages ?? 1;
  update();
}

/**
 * Follows a link to other filters without loading the page again.
 * @param {MouseEvent} event
 */
function follow(event) {
  const link = event.target instanceof Element && event.target.closest('a');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (!wide.matches) toggled.clear();
  // Enter on a link that is about to go must leave the focus somewhere.
  if (event.detail === 0 && status.contains(link)) input.focus();
  history.pushState(null, '', link.href);
  readAddress();
}

/**
 * Remembers that a filter was opened or closed, or shows all its options.
 * @param {MouseEvent} event
 */
async function fold({ target }) {
  const group = target instanceof Element && target.closest('details');
  if (!group) return;
  const name = group.dataset.group ?? '';
  if (target.closest('summary')) toggled.set(name, !group.open);
  if (!target.closest('button')) return;
  unfolded.add(name);
  await update();
  group.querySelectorAll('a')[SHORT_LIST]?.focus();
}

/** @param {Counted} facet */
function drawFacet({ name, label, options }) {
  if (name === 'sig' || name === 'type') options.sort((a, b) => b.count - a.count);
  const whole = unfolded.has(name) || options.length <= SHORT_LIST + 2;
  const isOpenLine = (/** @type {number} */ i) => options[i].sub || options[i + 1]?.sub;
  const shown = options.filter((option, i) => whole || i < SHORT_LIST || option.chosen || isOpenLine(i));
  const items = shown.map(({ value, label, count, chosen, sub }) => {
    const link = element('a', { href: addressOf({ ...choices, [name]: chosen ? '' : value }) }, label, element('small', {}, grouped(count)));
    link.setAttribute('data-filter', name);
    link.setAttribute('data-value', value);
    if (chosen) link.ariaCurrent = 'true';
    return element('li', sub ? { className: 'sub' } : {}, link);
  });
  if (shown.length < options.length) items.push(element('li', {}, element('button', { type: 'button' }, `Show all ${options.length}`)));

  const chosen = options.find((option) => option.chosen);
  const group = element('details', { open: toggled.get(name) ?? wide.matches },
    element('summary', {}, label, chosen ? element('b', {}, chosen.label) : ''), element('ul', {}, ...items));
  group.dataset.group = name;
  return group;
}

/** @param {Counted[]} facets */
function showFacets(facets) {
  const { filter, value } = document.activeElement instanceof HTMLElement ? document.activeElement.dataset : {};
  patch(filters, facets.map(drawFacet));
  if (!filter) return;
  const same = [...filters.querySelectorAll('a')].find(({ dataset }) => dataset.filter === filter && dataset.value === value);
  (same?.closest('details:not([open])')?.querySelector('summary') ?? same)?.focus();
}

/**
 * @param {Answer} answer
 * @param {number} count How many hits the filters leave.
 */
function describe({ query, corrected, within, ids }, count) {
  const filtered = Object.keys(choices).length > 0;
  if (ids.length === 0 && query.text) return [nothingFound(query)];
  const said = corrected ? ` for “${query.text}”; “${input.value.trim()}” has none` : within ? ` for “${query.text}” in ${within}` : '';
  if (!filtered) return [counted(count) + said];
  return [`${count > 0 ? counted(count) : 'No results'} with these filters${said}. `, element('a', { href: addressOf({}) }, 'Clear filters')];
}

/**
 * @param {import('./search-index.js').Index} index
 * @param {() => boolean} wanted Whether this is still the current query.
 */
async function answerFrom(index, wanted) {
  const typed = input.value;
  const [answer, facets] = await Promise.all([search(index, typed), loadFacets(index, choices)]);
  if (!wanted()) return;
  if (!typed.trim()) answer.ids = [...Array(index.size).keys()];
  const idle = !typed.trim() && Object.keys(choices).length === 0;
  const { ids, facets: counts } = narrow(answer.ids, index.size, facets, choices);
  const loading = Array.from({ length: idle ? 0 : pages }, (_, n) => loadHits(answer, ids.slice(n * PAGE, (n + 1) * PAGE)));
  const hits = (await Promise.all(loading)).flat();
  if (!wanted()) return;
  patch(results, hits.map((hit) => element('li', { className: 'hit' }, ...drawHit(landingIn(choices.release, hit), answer.query, true))));
  status.replaceChildren(...(idle ? [] : describe(answer, ids.length)));
  showFacets(counts);
  help.hidden = !idle && answer.ids.length > 0;
  more.hidden = idle || hits.length >= ids.length;
  retry.hidden = true;
}

async function update() {
  const turn = ++latest;
  const wanted = () => turn === latest;
  results.ariaBusy = 'true';
  try {
    await withIndex((index) => answerFrom(index, wanted));
  } catch {
    if (!wanted()) return;
    results.replaceChildren();
    filters.replaceChildren();
    status.replaceChildren(FAILED);
    help.hidden = more.hidden = true;
    retry.hidden = false;
  }
  if (wanted()) results.ariaBusy = 'false';
}

const targets = () => [.../** @type {NodeListOf<HTMLElement>} */ (results.querySelectorAll('.hit-title'))];

function startOver() {
  pages = 1;
  saveAddress();
  update();
}

input.addEventListener('input', startOver);
input.form?.addEventListener('submit', (event) => {
  event.preventDefault();
  startOver();
});
status.addEventListener('click', follow);
filters.addEventListener('click', follow);
filters.addEventListener('click', fold);
retry.addEventListener('click', () => {
  input.focus();
  update();
});
more.addEventListener('click', async () => {
  const first = results.children.length;
  pages++;
  saveAddress();
  await update();
  targets()[first]?.focus({ preventScroll: true });
});
addEventListener('keydown', (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const stops = [input, ...targets()];
  const at = stops.findIndex((stop) => stop === event.target);
  if (!step || at < 0 || event.isComposing || !stops[at + step]) return;
  event.preventDefault();
  stops[at + step].focus();
});
addEventListener('popstate', () => {
  // A link to an anchor of this page is a step in the history too.
  if (location.pathname + location.search !== addressOf(choices)) readAddress();
});
wide.addEventListener('change', update);

// What was typed while this script was loading is kept.
const early = input.value;
readAddress();
if (early && !input.value) {
  input.value = early;
  startOver();
}
if (!input.value || wide.matches) input.focus();
