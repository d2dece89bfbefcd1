// The address is a page's state: its parameters are the filters, `open` and `shut` list the folds
// that the reader changed, and the anchor is the place. A control calls set(), and the function
// given to watch() draws what the address says. Each entry of the history also keeps how far it
// was scrolled and which folds were open, for a reload, Back and Forward.

import { FOLDS, applyFolds, foldChanges, openFolds, reveal } from './folds.js';

/**
 * @typedef {object} Page
 * @property {(parameters: URLSearchParams) => unknown} [show] Draws the page. It is awaited.
 * @property {() => unknown} [anchor] Loads or uncovers the anchor's target, after show. It is awaited.
 * @property {(fold: HTMLDetailsElement) => unknown} [fill] Loads what an opened fold holds. It is awaited.
 *
 * @typedef {Record<string, string>} Changes Values of parameters; an empty one takes its parameter away.
 * @typedef {{y: number, open: string[]}} View
 */

/** After a pause this long, deleting or changing text starts a new step of the history. */
const PAUSE_MS = 1000;
/** Browsers refuse a page that changes its address too often; it is tried again this much later. */
const RETRY_MS = 500;

/** @type {Page[]} */
const pages = [];
/** @type {URL | undefined} An address that the browser has yet to take. */
let refused;
const address = () => refused ?? new URL(location.href);
const filtersOf = (/** @type {URL} */ url) => JSON.stringify([...url.searchParams].filter(([name]) => !FOLDS.includes(name)));
let shown = filtersOf(address());
let entry = claimEntry();
/** @type {Promise<unknown>} */
let drawn = Promise.resolve();
/** @type {{name: string, text: string, at: number} | undefined} */
let typed;
let [turn, retry, scrolled] = [0, 0, scrollY];
/** Whether the page has yet to be put back as it was, and the reader has not moved it. */
let arriving = true;

function newEntry() {
  return `view:${Math.random().toString(36).slice(2)}`;
}

/** @returns {string} The name of the history's present entry, which gets one if it is new. */
function claimEntry() {
  if (!history.state?.entry) history.replaceState({ entry: newEntry() }, '');
  return history.state?.entry;
}

/** @param {number} y */
function saveView(y) {
  try {
    if (!arriving) sessionStorage.setItem(entry, JSON.stringify({ y, open: openFolds() }));
  } catch {
    // With storage turned off, the address alone is restored.
  }
}

/** @returns {View | null} */
function savedView() {
  try {
    return JSON.parse(sessionStorage.getItem(entry) ?? 'null');
  } catch {
    return null;
  }
}

/** Returns the parameters of the address. */
export const parameters = () => new URLSearchParams(address().search);

/**
 * @param {URLSearchParams} query
 * @param {Changes} changes
 */
function changed(query, changes) {
  for (const [name, value] of Object.entries(changes)) {
    if (value) query.set(name, value);
    else query.delete(name);
  }
  return location.pathname + (query.size > 0 ? `?${query}`.replaceAll('%2C', ',') : '');
}

/**
 * Returns the address with other parameters and no anchor, for a link. Within
 * main, a page that watches follows such a link without loading again.
 * @param {Changes} changes
 */
export const hrefWith = (changes) => changed(parameters(), changes);

/**
 * @param {string} href
 * @param {boolean} step Whether Back returns to the present address.
 */
function write(href, step) {
  clearTimeout(retry);
  if (step) saveView(scrollY);
  [refused, entry] = [new URL(href, location.href), step ? newEntry() : entry];
  try {
    history[step ? 'pushState' : 'replaceState']({ entry }, '', refused);
  } catch {
    // Some browsers throw, and others do nothing.
  }
  if (location.href === refused.href) refused = undefined;
  else retry = window.setTimeout(write, RETRY_MS, href, false);
}

/** @param {HTMLDetailsElement} fold */
const fill = (fold) => Promise.all(pages.map((page) => page.fill?.(fold)));

function draw() {
  shown = filtersOf(address());
  return (drawn = Promise.all(pages.map((page) => page.show?.(parameters()))));
}

/**
 * Changes parameters and draws the page. The anchor goes, as the new filters may hide it.
 * @param {Changes} changes
 * @param {'step' | 'typing' | 'replace'} [how] A step is undone by Back, and so is a whole run of
 *   typing into one field. A replacement leaves no trace in the history, and keeps the anchor.
 */
export async function set(changes, how = 'step') {
  const [name = '', text = ''] = Object.entries(changes)[0] ?? [];
  const goesOn = how === 'typing' && typed?.name === name &&
    (text.startsWith(typed.text) || (Math.abs(text.length - typed.text.length) <= 1 && Date.now() - typed.at < PAUSE_MS));
  typed = how === 'typing' ? { name, text, at: Date.now() } : undefined;
  const href = hrefWith(changes);
  if (how === 'replace') write(href + address().hash, false);
  else write(href, !goesOn && filtersOf(new URL(href, location.href)) !== shown);
  arriving &&= how === 'replace';
  await draw();
  await applyFolds(parameters(), undefined, fill);
}

/**
 * Has a page drawn now, and whenever its parameters change. Call it as the script loads.
 * @param {Page} page
 */
export function watch(page) {
  pages.push(page);
  drawn = Promise.all([drawn, page.show?.(parameters())]);
}

/** Once the page is drawn, opens its folds and goes to its place: as they were left, or else as the address says. */
async function arrive() {
  const [mine, view] = [++turn, savedView()];
  arriving = true;
  await drawn;
  await Promise.all(pages.map((page) => page.anchor?.()));
  if (mine === turn) await applyFolds(parameters(), view?.open, fill);
  if (mine !== turn) return;
  if (arriving && view) scrollTo({ top: view.y, behavior: 'instant' });
  else if (arriving) reveal();
  [arriving, scrolled] = [false, scrollY];
}

/** @param {MouseEvent} event */
function clicked(event) {
  const control = event.target instanceof Element && event.target.closest('summary, a[href], button');
  if (!control || event.defaultPrevented) return;
  scrolled = scrollY;
  if (control.matches('summary') && control.parentElement instanceof HTMLDetailsElement) {
    write(hrefWith(foldChanges(parameters(), control.parentElement)) + address().hash, false);
  } else if (control instanceof HTMLAnchorElement && control.closest('main') && pages.some((page) => page.show) &&
      control.href.startsWith(location.origin) && control.pathname === location.pathname && control.search !== address().search &&
      !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)) {
    event.preventDefault();
    typed = undefined;
    // The link may be older than the last click on a fold.
    const folds = Object.fromEntries(FOLDS.map((name) => [name, parameters().get(name) ?? '']));
    write(changed(new URLSearchParams(control.search), folds) + control.hash, true);
    draw();
    arrive();
  }
}

addEventListener('click', clicked);
addEventListener('scroll', () => (scrolled = scrollY), { passive: true });
for (const move of ['wheel', 'touchmove', 'keydown']) addEventListener(move, () => (arriving = false), { passive: true });
// A link to an anchor comes here too, when the browser has already scrolled to it.
addEventListener('popstate', () => {
  saveView(scrolled);
  clearTimeout(retry);
  [refused, entry, typed] = [undefined, claimEntry(), undefined];
  if (filtersOf(address()) !== shown) draw();
  arrive();
});
// The browser's own restoring is too early for a page that a script draws, but spares the others a jump.
addEventListener('pageshow', () => (history.scrollRestoration = 'manual'));
addEventListener('pagehide', () => {
  saveView(scrollY);
  history.scrollRestoration = 'auto';
});
// By then every script of the page has called watch().
addEventListener('DOMContentLoaded', arrive);
