// The lists beside a type: the version's groups and kinds, and the page's own fields.
// The kinds are read from the version's index, so that no page has to repeat them.

import { fetchPage, indexOf } from './api-fetch.js';
import { breakable } from './api-tree.js';

/**
 * Returns a fold that is no part of the page's state.
 * @param {string} label
 */
function menu(label) {
  const fold = document.createElement('details');
  fold.className = 'more';
  fold.dataset.menu = '';
  fold.appendChild(document.createElement('summary')).appendChild(document.createElement('span')).append(...breakable(label));
  return fold;
}

/**
 * @param {Element} section Of the index.
 * @returns {HTMLDetailsElement[]} Its fold, unless it has no kinds.
 */
function group(section) {
  const fold = menu(section.querySelector('h2')?.firstChild?.textContent?.trim() ?? '');
  const list = fold.appendChild(document.createElement('ul'));
  list.className = 'toc';
  const isHere = (/** @type {Element} */ link) => link.getAttribute('href') === location.pathname.replace(/index\.html$/, '');
  for (const entry of section.querySelectorAll('.entries a')) {
    const link = list.appendChild(document.createElement('li')).appendChild(document.importNode(entry, true));
    if (isHere(link)) link.setAttribute('aria-current', 'page');
  }
  fold.open = [...section.querySelectorAll('a')].some(isHere);
  return list.children.length > 0 ? [fold] : [];
}

/** Adds the list of groups and kinds: at the side where there is room, else folded and loaded when opened. */
export function listKinds() {
  const url = indexOf(document);
  if (!url) return;
  const nav = document.createElement('nav');
  nav.className = 'kinds';
  nav.setAttribute('aria-label', 'This version of the API');
  const fold = nav.appendChild(menu('Browse this version'));
  const all = fold.appendChild(document.createElement('a'));
  all.href = url;
  all.textContent = 'The whole index';
  fold.addEventListener('toggle', async () => {
    if (!fold.open) return;
    fold.setAttribute('aria-busy', 'true');
    const index = await fetchPage(url).catch(() => null);
    fold.removeAttribute('aria-busy');
    if (!index || fold.querySelector('details')) return;
    all.before(...[...index.querySelectorAll('#api--index section')].flatMap(group));
    const here = fold.querySelector('[aria-current]') ?? fold.querySelector('details[open]');
    const depth = here ? here.getBoundingClientRect().top - nav.getBoundingClientRect().top : 0;
    if (depth > nav.clientHeight * 0.8) nav.scrollTop = depth - nav.clientHeight / 3;
  });
  const wide = matchMedia('(min-width: 75rem)');
  const place = () => {
    // Open, it comes last, so that the Tab key reaches the fields first.
    document.querySelector('.api > .split')?.[wide.matches ? 'after' : 'before'](nav);
    fold.open = wide.matches;
  };
  wide.addEventListener('change', place);
  place();
}

/**
 * @param {Element} target
 * @param {string} className
 * @param {Node | null | undefined} name
 */
function contentsItem(target, className, name) {
  const item = document.createElement('li');
  item.className = className;
  const link = item.appendChild(document.createElement('a'));
  link.href = `#${target.id}`;
  link.textContent = name?.textContent ?? target.id;
  return item;
}

/**
 * Lists the fields, or a package's functions and types, in the contents.
 * @param {HTMLElement} section
 */
export function listFields(section) {
  const most = 200;
  const top = section.querySelectorAll(':scope > .fields > li[id], :scope > .symbols:not(:has(#api--const, #api--var)) > .fields > li, .symbols > h3');
  const items = [...top].slice(0, most).map((target) => contentsItem(target, target.matches('h3') ? '' : 'sub', target.querySelector('b') ?? target));
  document.querySelector('.side .toc > li')?.after(...items);
}

/**
 * Lists the fields of a kind's spec in the contents.
 * @param {Element} fold
 */
export function listSpec(fold) {
  const items = [...fold.querySelectorAll(':scope > .fields > li[id]')].map((field) => contentsItem(field, 'sub deep', field.querySelector('b')?.lastChild));
  document.querySelector('.toc a[href="#spec"]')?.parentElement?.after(...items);
}
