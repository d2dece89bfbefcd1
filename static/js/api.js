// The API pages: nested fields that open in place, links to them, and the version picker.

import { filterFields, filterList } from './api-filter.js';
import { find, load, makeFolds } from './api-tree.js';
import { anchorTarget, copy, reveal } from './main.js';

const fields = document.getElementById('api--fields');
let clearFilter = () => {};

/** Makes the links to this page in other versions lead to the same field. */
function keepAnchor() {
  for (const link of document.querySelectorAll('.picker li a, a.keep')) {
    if (link instanceof HTMLAnchorElement) link.href = link.pathname + location.hash;
  }
}

/**
 * Says that the anchor names no field, as happens after a switch of version.
 * @param {string} path
 * @param {HTMLElement | null} nearest
 */
function reportMissing(path, nearest) {
  const notice = document.createElement('p');
  notice.id = 'api--missing';
  notice.className = 'callout amber';
  notice.setAttribute('role', 'status');
  const name = document.createElement('code');
  name.textContent = path;
  notice.append('This version has no field ', name, '.');
  (nearest?.querySelector('.sig') ?? fields?.querySelector('h2'))?.after(notice);
}

/** Opens the field that the anchor names, through any number of named types. */
async function followAnchor() {
  keepAnchor();
  document.getElementById('api--missing')?.remove();
  document.querySelector('.fields > .target')?.classList.remove('target');
  const hash = location.hash;
  if (!fields || hash.length < 2 || hash.includes('--')) return;
  const known = anchorTarget();
  if (known?.closest('[hidden]')) clearFilter();
  const field = known ?? (await find(hash.slice(1)));
  if (hash !== location.hash) return;
  const failed = field?.querySelector(':scope > .nested > p');
  if (!anchorTarget() && !failed) reportMissing(hash.slice(1), field);
  if (!field) return;
  reveal();
  for (let fold = field.closest('details'); fold; fold = fold.parentElement?.closest('details') ?? null) fold.open = true;
  failed?.parentElement?.setAttribute('open', '');
  field.classList.add('target');
  field.scrollIntoView();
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
function listFields(section) {
  const most = 200;
  const top = section.querySelectorAll(':scope > .fields > li, :scope > .symbols:not(:has(#api--const, #api--var)) > .fields > li, .symbols > h3');
  const items = [...top].slice(0, most).map((target) => contentsItem(target, target.matches('h3') ? '' : 'sub', target.querySelector('b') ?? target));
  document.querySelector('.toc > li')?.after(...items);
}

/**
 * Opens a kind's spec and lists its fields in the contents: what a reader wants is nearly always there.
 * @param {HTMLElement} fold
 */
async function showSpec(fold) {
  if (!location.hash) fold.setAttribute('open', '');
  if (!(await load(fold))) return;
  const items = [...fold.querySelectorAll(':scope > .fields > li')].map((field) => contentsItem(field, 'sub deep', field.querySelector('b')?.lastChild));
  document.querySelector('.toc a[href="#spec"]')?.parentElement?.after(...items);
}

makeFolds(document.body);
// The toggle event does not bubble, but it can be caught on its way down.
document.addEventListener('toggle', ({ target }) => target instanceof HTMLDetailsElement && target.open && load(target), true);

if (fields) {
  clearFilter = filterFields(fields);
  listFields(fields);
  const spec = fields.querySelector('[id="spec"] > .nested');
  if (spec instanceof HTMLElement && document.getElementById('api--yaml')) showSpec(spec);
}

const index = document.getElementById('api--index');
if (index) filterList(index, 'Filter by name or description', '.entries > li, .others > a');
const changes = document.getElementById('api--changes');
if (changes) filterList(changes, 'Filter changes', 'li');

const skeleton = document.querySelector('.skeleton');
if (skeleton) {
  const button = skeleton.appendChild(document.createElement('button'));
  button.type = 'button';
  button.textContent = 'Copy';
  button.addEventListener('click', () => copy(`${skeleton.querySelector('pre')?.textContent}\n`, 'YAML'));
}

const picker = document.querySelector('details.picker');
if (picker instanceof HTMLDetailsElement) {
  addEventListener('click', ({ target }) => {
    if (target instanceof Node && !picker.contains(target)) picker.open = false;
  });
  picker.addEventListener('keydown', ({ key }) => {
    if (key !== 'Escape') return;
    picker.open = false;
    picker.querySelector('summary')?.focus();
  });
}

addEventListener('hashchange', followAnchor);
followAnchor();
