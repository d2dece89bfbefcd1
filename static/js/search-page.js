// The page /search/: shows the answer to the query and the filters of the address.

import { element, patch } from './search-dom.js';
import { PAGE, loadHits, search, withIndex } from './search-engine.js';
import { FILTERS, allRecords, landingIn, loadFacets, narrow, readChoices } from './search-filters.js';
import { FAILED, drawHit, grouped, nothingFound, tally } from './search-hit.js';
import { hrefWith, parameters, set, watch } from './state.js';

/**
 * @typedef {import('./search-engine.js').Answer} Answer
 * @typedef {import('./search-filters.js').Choices} Choices
 * @typedef {import('./search-filters.js').Counted} Counted
 */

/** A longer list of options is cut to this until it is unfolded. */
const SHORT_LIST = 6;
/** An address may ask for no more pages of hits than this. */
const MAX_PAGES = 100;

const byID = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const input = /** @type {HTMLInputElement} */ (byID('q'));
const [results, status, filters, help, more, retry] =
  ['results', 'search--status', 'search--filters', 'search--help', 'search--more', 'search--retry'].map(byID);
const wide = matchMedia('(min-width: 56.01rem)');

/** @type {Choices} */
let choices = {};
let pages = 1;
let latest = 0;
/** @type {string[]} The filters that show all their options. */
let unfolded = [];

/** @param {Choices} chosen */
const addressOf = (chosen) => hrefWith({ ...chosen, pages: '' });

/**
 * Shows all the options of a filter.
 * @param {MouseEvent} event
 */
async function unfold({ target }) {
  const group = target instanceof Element && target.closest('button')?.closest('details');
  if (!group) return;
  await set({ all: [...unfolded, group.dataset.group].join() }, 'replace');
  group.querySelectorAll('a')[SHORT_LIST]?.focus();
}

/** @param {Counted} facet */
function drawFacet({ name, label, options }) {
  if (name === 'sig' || name === 'type') options.sort((a, b) => b.count - a.count);
  const whole = unfolded.includes(name) || options.length <= SHORT_LIST + 2;
  const isOpenLine = (/** @type {number} */ i) => options[i].sub || options[i + 1]?.sub;
  const shown = options.filter((option, i) => whole || i < SHORT_LIST || option.chosen || isOpenLine(i));
  const items = shown.map(({ value, label, count, chosen, sub }) => {
    const link = element('a', { href: addressOf({ [name]: chosen ? '' : value }) }, label, element('small', {}, grouped(count)));
    link.setAttribute('data-filter', name);
    link.setAttribute('data-value', value);
    if (chosen) link.ariaCurrent = 'true';
    return element('li', sub ? { className: 'sub' } : {}, link);
  });
  if (shown.length < options.length) items.push(element('li', {}, element('button', { type: 'button' }, `Show all ${options.length}`)));

  const chosen = options.find((option) => option.chosen);
  const group = element('details', { id: `by--${name}`, open: wide.matches },
    element('summary', {}, label, chosen ? element('b', {}, chosen.label) : ''), element('ul', {}, ...items));
  group.dataset.group = name;
  // On a phone a filter is a menu, which closes when something is chosen.
  group.toggleAttribute('data-menu', !wide.matches);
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
 * @param {number[]} ids The hits that the filters leave.
 */
function describe(answer, ids) {
  const { query, corrected, within } = answer;
  if (answer.ids.length === 0 && query.text) return [nothingFound(query)];
  const said = corrected ? ` for “${query.text}”, in place of “${input.value.trim()}”` : within ? ` for “${query.text}” in ${within}` : '';
  if (Object.keys(choices).length === 0) return [tally(answer, ids) + said];
  const clear = element('a', { href: addressOf(Object.fromEntries(FILTERS.map((name) => [name, '']))) }, 'Clear filters');
  return [`${ids.length > 0 ? tally(answer, ids) : 'No results'}${said}, with these filters. `, clear];
}

/**
 * @param {import('./search-index.js').Index} index
 * @param {() => boolean} wanted Whether this is still the current query.
 */
async function answerFrom(index, wanted) {
  const typed = parameters().get('q') ?? '';
  const filtered = Object.keys(choices).length > 0;
  const [answer, facets] = await Promise.all([search(index, typed), filtered && loadFacets(index, choices)]);
  if (!typed.trim()) answer.ids = await allRecords(index);
  if (!wanted()) return;
  const idle = !typed.trim() && !filtered;
  const narrowed = facets && narrow(answer.ids, index.size, facets, choices);
  const { ids } = narrowed || answer;
  const loading = Array.from({ length: idle ? 0 : pages }, (_, n) => loadHits(answer, ids.slice(n * PAGE, (n + 1) * PAGE)));
  const hits = (await Promise.all(loading)).flat();
  if (!wanted()) return;
  patch(results, hits.map((hit) => element('li', { className: 'hit' }, ...drawHit(landingIn(choices.release, hit), answer, true))));
  status.replaceChildren(...(idle ? [] : describe(answer, ids)));
  help.hidden = !idle && answer.ids.length > 0;
  more.hidden = idle || pages >= MAX_PAGES || hits.length >= ids.length;
  retry.hidden = true;
  results.ariaBusy = 'false';

  // The filters' file is the largest that a search loads, so the hits do not wait for it.
  const counts = narrowed || narrow(answer.ids, index.size, await loadFacets(index, {}), {});
  if (wanted()) showFacets(counts.facets);
}

async function update() {
  const turn = ++latest;
  const wanted = () => turn === latest;
  results.ariaBusy = filters.ariaBusy = 'true';
  try {
    await withIndex((index) => answerFrom(index, wanted));
  } catch {
    if (!wanted()) return;
    if (results.ariaBusy === 'true') results.replaceChildren();
    filters.replaceChildren();
    status.replaceChildren(FAILED);
    help.hidden = more.hidden = true;
    retry.hidden = false;
  }
  if (wanted()) results.ariaBusy = filters.ariaBusy = 'false';
}

const targets = () => [.../** @type {NodeListOf<HTMLElement>} */ (results.querySelectorAll('.hit-title'))];

input.addEventListener('input', () => set({ q: input.value, pages: '' }, 'typing'));
input.form?.addEventListener('submit', (event) => {
  event.preventDefault();
  set({ q: input.value, pages: '' });
});
// Enter on a link that is about to go must leave the focus somewhere.
status.addEventListener('click', ({ detail }) => detail === 0 && input.focus());
filters.addEventListener('click', unfold);
retry.addEventListener('click', () => {
  input.focus();
  update();
});
more.addEventListener('click', async () => {
  const first = results.children.length;
  await set({ pages: String(pages + 1) }, 'replace');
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
wide.addEventListener('change', update);

// What was typed while this script was loading is kept.
if (input.value && input === document.activeElement && !parameters().has('q')) set({ q: input.value }, 'typing');
watch({
  show(asked) {
    if (input.value !== (asked.get('q') ?? '')) input.value = asked.get('q') ?? '';
    choices = readChoices(asked);
    pages = Math.min(Math.max(Math.floor(Number(asked.get('pages'))) || 1, 1), MAX_PAGES);
    unfolded = asked.get('all')?.split(',') ?? [];
    return update();
  },
});
if (!input.value || wide.matches) input.focus({ preventScroll: true });
