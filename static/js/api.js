// The API pages: nested fields that open in place, links to them, filters and the version picker.

import { loadElsewhere } from './api-fetch.js';
import { filterFields, filterList } from './api-filter.js';
import { listFields, listKinds, listSpec } from './api-lists.js';
import { attachPicker, keepPlace } from './api-picker.js';
import { find, load, makeFolds } from './api-tree.js';
import { anchorTarget } from './folds.js';
import { copy } from './main.js';
import { set, watch } from './state.js';

const fields = document.getElementById('api--fields');

/**
 * Says that the anchor names no field, as happens after a switch of version, and goes there.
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

/** Loads the field that the anchor names, through any number of named types. */
async function followAnchor() {
  keepPlace();
  document.getElementById('api--missing')?.remove();
  document.querySelector('.fields > .target')?.classList.remove('target');
  const hash = location.hash;
  if (!fields || hash.length < 2 || hash.includes('--')) return;
  const field = anchorTarget() ?? (await find(hash.slice(1)));
  if (hash !== location.hash) return;
  field?.classList.add('target');
  if (field?.closest('[hidden]')) await set({ q: '' }, 'replace');
  if (anchorTarget()) return;
  const failed = field?.querySelector(':scope > .nested > p');
  if (!failed) reportMissing(hash.slice(1), field);
  for (let fold = (failed ?? field)?.closest('details'); fold; fold = fold.parentElement?.closest('details')) fold.open = true;
  field?.scrollIntoView();
}

/** @param {HTMLDetailsElement} fold */
const fill = (fold) => Promise.all([load(fold), loadElsewhere(fold)]);

makeFolds(document.body);
// The toggle event does not bubble, but it can be caught on its way down.
document.addEventListener('toggle', ({ target }) => target instanceof HTMLDetailsElement && target.open && fill(target), true);
watch({ anchor: followAnchor, fill });
listKinds();

if (fields) {
  listFields(fields);
  // What a reader wants of a kind is nearly always in its spec.
  const spec = fields.querySelector('[id="spec"] > .nested');
  if (spec instanceof HTMLDetailsElement && document.getElementById('api--yaml')) {
    spec.open = true;
    load(spec).then(() => listSpec(spec));
  }
  filterFields(fields);
}

const index = document.getElementById('api--index');
if (index) filterList(index, 'Filter by name or description', '.entries > li, .others > a');
const changes = document.getElementById('api--changes');
if (changes) filterList(changes, 'Filter changes', 'li');
const grid = document.querySelector('.scroll:has(> .served)');
if (grid) filterList(grid, 'Filter by kind or group', 'tr:has(> [scope=row])');

const skeleton = document.querySelector('.skeleton');
if (skeleton) {
  const button = skeleton.appendChild(document.createElement('button'));
  button.type = 'button';
  button.textContent = 'Copy';
  button.addEventListener('click', () => copy(`${skeleton.querySelector('pre')?.textContent}\n`, 'YAML'));
}

const picker = document.querySelector('details.picker');
if (picker instanceof HTMLDetailsElement) attachPicker(picker);
