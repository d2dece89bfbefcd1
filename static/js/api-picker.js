// The version picker, which leads to the same field in another version.

import { fetchPage } from './api-fetch.js';
import { anchorTarget } from './folds.js';

/** Returns the anchor of what the reader is looking at: the address's own, unless that is out of view. */
function place() {
  const top = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;
  const inView = (/** @type {Element} */ element) => {
    const box = element.getBoundingClientRect();
    return box.height > 0 && box.bottom > top && box.top < innerHeight;
  };
  const target = anchorTarget();
  if (scrollY === 0 || (location.hash && (!target || inView(target)))) return location.hash;
  const first = [...document.querySelectorAll('.fields > li[id] > .sig, .operations > [id] > summary, section[id] > h2')].find(inView);
  return first ? `#${first.parentElement?.id}` : '';
}

/**
 * Makes the links to this page in other versions keep the filter, the folds and a place.
 * @param {string} anchor
 */
export function keepPlace(anchor = location.hash) {
  for (const link of document.querySelectorAll('.picker li a, a.keep')) {
    if (link instanceof HTMLAnchorElement) link.href = link.pathname + location.search + anchor;
  }
}

/**
 * Loads the versions that an old page's picker leaves out.
 * @param {HTMLElement} picker
 */
async function complete(picker) {
  const link = picker.querySelector('.elsewhere > a');
  const page = link instanceof HTMLAnchorElement ? await fetchPage(link.pathname).catch(() => null) : null;
  const whole = page?.querySelector('.picker > div');
  if (!whole || !link?.isConnected) return;
  const all = document.importNode(whole, true);
  const own = picker.querySelector('[aria-current]')?.firstChild?.textContent?.trim();
  for (const version of all.querySelectorAll('a')) {
    if (version.firstChild?.textContent?.trim() === own) version.setAttribute('aria-current', 'page');
    else version.removeAttribute('aria-current');
  }
  const focused = document.activeElement?.closest('.picker a')?.firstChild?.textContent;
  link.closest('div')?.replaceWith(all);
  [...all.querySelectorAll('a')].find((version) => version.firstChild?.textContent === focused)?.focus();
}

/** @param {HTMLDetailsElement} picker */
export function attachPicker(picker) {
  picker.dataset.menu = '';
  picker.addEventListener('toggle', async () => {
    if (!picker.open) return;
    keepPlace(place());
    await complete(picker);
    keepPlace(place());
  });
  addEventListener('click', ({ target }) => {
    if (target instanceof Node && !picker.contains(target)) picker.open = false;
  });
  picker.addEventListener('keydown', ({ key }) => {
    if (key !== 'Escape') return;
    picker.open = false;
    picker.querySelector('summary')?.focus();
  });
}
