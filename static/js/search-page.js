// The page /search/: keeps the query and the filters in the URL, and shows their answer.

import { PAGE, loadHits, search, withIndex } from './search-engine.js';
import { loadFacets, narrow, readChoices } from './search-filters.js';
import { FAILED, counted, drawHit, element, nothingFound } from './search-hit.js';

/**
 * @typedef {import('./search-engine.js').Answer} Answer
 * @typedef {import('./search-engine.js').Hit} Hit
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

/** @param {Choices} chosen */
function linkTo(chosen, /** @type {(Node | string)[]} */ ...children) {
  return element('a', {
    href: addressOf(chosen),
    onclick(event) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      if (!wide.matches) toggled.clear();
      history.pushState(null, '', addressOf(chosen));
      readAddress();
    },
  }, ...children);
}

/** @param {Counted} facet */
function drawFacet({ name, label, options }) {
  if (name === 'sig' || name === 'type') options.sort((a, b) => b.count - a.count);
  const whole = unfolded.has(name) || options.length <= SHORT_LIST + 2;
  const hasChosenRelease = (/** @type {number} */ i) => !options[i].sub && options[i + 1]?.sub;
  const shown = options.filter((option, i) => whole || i < SHORT_LIST || option.chosen || hasChosenRelease(i));
  const items = shown.map(({ value, label, count, chosen, sub }) => {
    const link = linkTo({ ...choices, [name]: chosen ? '' : value }, label, element('small', {}, count.toLocaleString('en')));
    Object.assign(link.dataset, { filter: name, value });
    if (chosen) link.ariaCurrent = 'true';
    return element('li', { className: sub ? 'sub' : '' }, link);
  });
  const unfold = async () => {
    unfolded.add(name);
    await update();
    /** @type {NodeListOf<HTMLElement>} */ (filters.querySelectorAll(`[data-filter="${name}"]`))[SHORT_LIST]?.focus();
  };
  if (!whole) items.push(element('li', {}, element('button', { type: 'button', onclick: unfold }, `Show all ${options.length}`)));

  const chosen = options.find((option) => option.chosen);
  /** @type {HTMLDetailsElement} */
  const group = element('details', { open: toggled.get(name) ?? wide.matches },
    element('summary', { onclick: () => toggled.set(name, !group.open) }, label, chosen ? element('b', {}, chosen.label) : ''),
    element('ul', {}, ...items));
  return group;
}

/** @param {Counted[]} facets */
function showFacets(facets) {
  const focused = document.activeElement instanceof HTMLElement ? document.activeElement.dataset : {};
  filters.replaceChildren(...facets.map(drawFacet));
  const same = [...filters.querySelectorAll('a')].find(({ dataset }) => dataset.filter === focused.filter && dataset.value === focused.value);
  (same?.closest('details:not([open])')?.querySelector('summary') ?? same)?.focus();
}

/**
 * Under a release filter, a change lands on its note in that release.
 * @param {Hit} hit
 */
function inChosenRelease(hit) {
  const { release = '' } = choices;
  const line = release.endsWith('.x') && release.slice(0, -2);
  const place = hit.places.find((at) => at.release === release || (line && `${at.release}.`.startsWith(`${line}.`)));
  return place ? { ...hit, places: [place, ...hit.places.filter((other) => other !== place)] } : hit;
}

/**
 * @param {Answer} answer
 * @param {number} count How many hits the filters leave.
 */
function describe({ query, corrected, ids }, count) {
  const filtered = Object.keys(choices).length > 0;
  if (ids.length === 0 && query.text) return [nothingFound(query)];
  const said = corrected ? ` for “${query.text}”; “${input.value.trim()}” has none` : '';
  if (!filtered) return [counted(count) + said];
  return [`${count > 0 ? counted(count) : 'No results'} with these filters${said}. `, linkTo({}, 'Clear filters')];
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
  results.replaceChildren(...hits.map((hit) => element('li', { className: 'hit' }, ...drawHit(inChosenRelease(hit), answer.query, true))));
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
