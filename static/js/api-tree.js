// The tree of a type's fields. A page holds only its own fields; those of a named
// type are copied from that type's page when they are first opened.

import { fetchPage } from './api-fetch.js';

/** Past this many fields, "Expand all" and the filter load no more. */
const maxFields = 6000;

/** @type {WeakMap<Element, Promise<boolean>>} */
const loads = new WeakMap();

/**
 * Turns the links to nested types into folds.
 * @param {Element} root
 */
export function makeFolds(root) {
  for (const link of root.querySelectorAll('div.nested > a')) {
    const fold = document.createElement('details');
    fold.className = 'nested';
    fold.dataset.url = link.getAttribute('href') ?? '';
    fold.appendChild(document.createElement('summary')).textContent = link.textContent;
    link.parentElement?.replaceWith(fold);
    const above = recursion(fold);
    if (above !== null) {
      const back = document.createElement('a');
      back.href = `#${above}`;
      back.textContent = above === 'api--fields' ? 'the fields of this page' : above;
      const remark = document.createElement('div');
      remark.className = 'origin';
      remark.appendChild(document.createElement('span')).append('Recursive: the same as ', back);
      fold.before(remark);
      fold.dataset.recursive = '';
    }
  }
}

/**
 * @param {HTMLElement} fold
 * @returns {string | null} The id of the place above a fold that has the same type.
 */
function recursion(fold) {
  const url = new URL(fold.dataset.url ?? '', location.href).pathname;
  if (url === location.pathname.replace(/index\.html$/, '')) return 'api--fields';
  for (let up = fold.parentElement; up; up = up.parentElement) {
    if (up.dataset.url === fold.dataset.url) return up.parentElement?.id || null;
  }
  return null;
}

/**
 * Fills a fold with its type's fields, once.
 * @param {HTMLElement} fold
 * @returns {Promise<boolean>} Whether it has them.
 */
export function load(fold) {
  const url = fold.dataset.url;
  if (!url) return Promise.resolve(true);
  let done = loads.get(fold);
  if (!done) {
    done = fill(fold, url);
    loads.set(fold, done);
  }
  return done;
}

/**
 * Returns a path that may go on in a new line after each of its dots and slashes.
 * @param {string} path
 */
export const breakable = (path) => path.split(/(?<=[./])/).flatMap((step, i) => (i > 0 ? [document.createElement('wbr'), step] : [step]));

/**
 * Gives a type's fields their paths below a field. Below a request or response they have no anchors.
 * @param {Element} list
 * @param {Element | null} parent
 */
function adopt(list, parent) {
  for (const field of list.querySelectorAll('li[id]')) {
    const permalink = field.querySelector(':scope > .sig > .permalink');
    if (!parent?.id) {
      field.removeAttribute('id');
      permalink?.remove();
      continue;
    }
    const above = document.createElement('span');
    above.append(...breakable(`${parent.querySelector('b')?.textContent}.`));
    field.querySelector('b')?.prepend(above);
    field.id = `${parent.id}.${field.id}`;
    permalink?.setAttribute('href', `#${field.id}`);
    inheritAge(field, parent);
  }
}

/**
 * A path is as new as its newest part, so a field that is older than the one above it takes that one's version.
 * @param {Element} field
 * @param {Element} parent
 */
function inheritAge(field, parent) {
  const [own, above] = [field, parent].map((row) => row.querySelector(':scope > .sig > [data-age]'));
  const age = (/** @type {Element | null | undefined} */ since) => Number(since?.getAttribute('data-age') ?? Infinity);
  const type = parent.querySelector(':scope > .sig > code a')?.textContent ?? 'its type';
  // A type that is newer than its field took another's place, which may have had this path too.
  if (age(own) < age(above) && own?.hasAttribute('data-with-type')) own.prepend(`in ${type} `);
  if (!above || age(own) <= age(above)) return;
  own?.remove();
  const sig = field.querySelector(':scope > .sig');
  sig?.insertBefore(above.cloneNode(true), sig.querySelector('.permalink'));
  // The PR that added the field to its type did not add this path.
  field.querySelector(':scope > .origin[data-evidence] > span')?.append(` to ${type}`, own ? `, ${own.textContent}` : '');
}

/**
 * @param {HTMLElement} fold
 * @param {string} url
 */
async function fill(fold, url) {
  fold.setAttribute('aria-busy', 'true');
  const earlierFault = fold.querySelector(':scope > p');
  try {
    const found = (await fetchPage(url)).querySelector('#api--fields > .fields');
    if (!found) throw new Error(`no fields at ${url}`);
    const list = document.importNode(found, true);
    adopt(list, fold.parentElement);
    fold.append(list);
    makeFolds(list);
    return true;
  } catch {
    loads.delete(fold);
    const link = document.createElement('a');
    link.href = url;
    link.textContent = 'open their page';
    fold.appendChild(document.createElement('p')).append('These fields could not be loaded. Close this and open it again, or ', link, '.');
    return false;
  } finally {
    earlierFault?.remove();
    fold.removeAttribute('aria-busy');
  }
}

/**
 * @param {Element} root
 * @returns {HTMLDetailsElement[]} The folds of nested and of standard fields below root.
 */
export function folds(root) {
  return [...root.querySelectorAll('details')].filter((fold) => fold.matches('.nested, .standard > *'));
}

/**
 * Loads every nested type, level by level. Recursive ones stay as they are.
 * @param {Element} root
 * @returns {Promise<boolean>} Whether nothing is missing.
 */
export async function loadAll(root) {
  const tried = new Set();
  let complete = true;
  for (;;) {
    const level = folds(root).filter((fold) => fold.dataset.url && !('recursive' in fold.dataset) && !tried.has(fold));
    if (level.length === 0) return complete;
    const room = maxFields - root.querySelectorAll('li[id]').length;
    if (room <= 0) return false;
    // A batch is small enough that it cannot overshoot the limit by much.
    const batch = level.slice(0, Math.ceil(room / 20));
    for (const fold of batch) tried.add(fold);
    complete = (await Promise.all(batch.map(load))).every(Boolean) && complete;
  }
}

/**
 * Loads the types along a dotted path.
 * @param {string} id
 * @returns {Promise<HTMLElement | null>} The field, or the nearest one above it that exists.
 */
export async function find(id) {
  let nearest = null;
  const steps = id.split('.');
  for (let n = 1; n <= steps.length; n++) {
    const field = document.getElementById(steps.slice(0, n).join('.'));
    if (!field) continue;
    nearest = field;
    const fold = field.querySelector(':scope > .nested');
    if (n < steps.length && fold instanceof HTMLElement && !(await load(fold))) break;
  }
  return nearest;
}
