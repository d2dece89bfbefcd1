// The filters of the API pages: for a type's fields, and for the lists of a version.

import { folds, loadAll } from './api-tree.js';
import { bind, matcher, narrow } from './filter.js';
import { parameters, set } from './state.js';

/**
 * Makes a filter bar, whose text is the address's parameter q.
 * @param {string} label
 * @param {(query: string) => string | Promise<string>} apply Gets the query, and returns what to say.
 */
function bar(label, apply) {
  const element = document.createElement('div');
  element.className = 'filters';
  const input = element.appendChild(document.createElement('input'));
  input.type = 'search';
  input.placeholder = label;
  input.setAttribute('aria-label', label);
  // A fold that was closed before would hide the matches in it.
  input.addEventListener('input', () => parameters().has('shut') && set({ shut: '', q: input.value }, 'typing'));
  const output = element.appendChild(document.createElement('output'));
  bind(element, async ({ q = '' }) => {
    const message = await apply(q);
    if (q === input.value.trim()) output.value = message;
  });
  return { element, output };
}

/** @param {number} n */
const matches = (n) => (n === 1 ? '1 match' : `${n || 'No'} matches`);

/** @type {WeakMap<HTMLDetailsElement, boolean>} */
const atFirst = new WeakMap();

/**
 * Opens or closes a fold or, with undefined, puts it as it was before any filter.
 * @param {HTMLDetailsElement} fold
 * @param {boolean | undefined} open
 */
function unfold(fold, open) {
  if (!atFirst.has(fold)) atFirst.set(fold, fold.open);
  fold.open = open ?? atFirst.get(fold) ?? false;
}

/**
 * Reads a path as kubectl, JSONPath and error messages spell it: "Deployment.spec.replicas",
 * "{.spec.replicas}", "containers[0].resources".
 * @param {string} query In lower case.
 */
function readPath(query) {
  const written = query.replace(/\[[^\]]*\]?|^\{|\}$|:$/g, '');
  const names = [document.querySelector('h1')?.textContent ?? '', ...[...document.querySelectorAll('.about .facts code')].flatMap((code) => code.textContent.split(', '))];
  const first = written.split('.', 1)[0] ?? '';
  const rooted = written.includes('.') && ['', '$', ...names].some((name) => name.toLowerCase() === first);
  return { written, fromRoot: rooted ? written.slice(first.length + 1) : '' };
}

/**
 * Finds the field at a whole path, else those whose path ends so, else the maps into which
 * the path runs on, else the fields whose text has the words.
 * @param {HTMLElement[]} fields
 * @param {string} query In lower case.
 */
function search(fields, query) {
  const { written, fromRoot } = readPath(query);
  const ending = (/** @type {string} */ end) => (/** @type {HTMLElement} */ field) => {
    const path = `.${field.id.toLowerCase()}`;
    const at = path.lastIndexOf(end);
    return end !== '' && at >= 0 && at + end.length > path.lastIndexOf('.');
  };
  const words = query.split(/\s+/);
  const described = (/** @type {HTMLElement} */ field) => {
    const text = `${field.querySelector('b')?.lastChild?.textContent} ${field.querySelector(':scope > .text')?.textContent}`.toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const whole = (/** @type {HTMLElement} */ field) => field.id.toLowerCase() === fromRoot;
  const holdsKey = (/** @type {HTMLElement} */ field) => Boolean(field.querySelector(':scope > .sig > code')?.textContent?.startsWith('map[')) &&
    [...(fromRoot || written).matchAll(/\./g)].some(({ input, index }) => `.${field.id.toLowerCase()}`.endsWith(`.${input.slice(0, index)}`));
  for (const test of [whole, ending(written), ending(fromRoot && `.${fromRoot}`), holdsKey, described]) {
    const found = fields.filter(test);
    if (found.length > 0) return found;
  }
  return [];
}

/**
 * Shows the fields that match, under the names of those above them. What is below a match can be opened.
 * @param {HTMLElement} section
 * @param {string} query
 * @param {boolean | undefined} expand What to do with all folds when there is no query.
 */
function showFields(section, query, expand) {
  const fields = [...section.querySelectorAll('li')].filter((field) => field.id);
  const found = query ? search(fields, query.toLowerCase()) : [];
  const above = new Set();
  for (const field of found) {
    for (let up = field.parentElement; up && !above.has(up); up = up.parentElement) above.add(up);
  }
  // Parents come first, so what is below a match is known by its parent.
  const whole = new Set(/** @type {Element[]} */ (query ? found : fields));
  const matched = new Set(found);
  for (const field of fields) {
    const parent = field.parentElement?.closest('li[id]');
    if (parent && whole.has(parent) && !above.has(parent)) whole.add(field);
    field.hidden = !whole.has(field) && !above.has(field);
    field.classList.toggle('context', query !== '' && above.has(field) && !matched.has(field));
  }
  for (const group of section.querySelectorAll('.symbols, .standard')) {
    const parent = group.parentElement?.closest('li[id]');
    group.toggleAttribute('hidden', query !== '' && !above.has(group) && !(parent && whole.has(parent) && !above.has(parent)));
  }
  for (const fold of folds(section)) unfold(fold, query ? above.has(fold) : expand && fold.querySelector(':scope > .fields') !== null);
  section.classList.toggle('filtered', query !== '');
  return found.length;
}

/**
 * Adds the filter and "Expand all" to a type's fields. The button's parameter is expand, all or none.
 * @param {HTMLElement} section
 */
export function filterFields(section) {
  const partly = 'some nested fields are not loaded';
  const button = document.createElement('button');
  button.type = 'button';
  button.addEventListener('click', () => set({ expand: parameters().get('expand') === 'all' ? 'none' : 'all', q: '', open: '', shut: '' }));
  let turn = 0;
  const { element, output } = bar(`Filter ${section.querySelector('h2')?.textContent?.toLowerCase()}`, async (query) => {
    const [mine, expand] = [++turn, new Map([['all', true], ['none', false]]).get(parameters().get('expand') ?? '')];
    button.textContent = expand ? 'Collapse all' : 'Expand all';
    section.setAttribute('aria-busy', 'true');
    const complete = !(query || expand) || (await loadAll(section));
    if (mine !== turn) return output.value;
    const count = matches(showFields(section, query, expand));
    section.removeAttribute('aria-busy');
    if (query) return complete ? count : `${count}; ${partly}`;
    return complete ? '' : `Stopped early: ${partly}`;
  });
  if (folds(section).length > 0) output.before(button);
  section.querySelector('h2')?.after(element);
}

/**
 * Adds a filter before or at the top of a list of sections, whose headings count as part of each item.
 * @param {Element} root
 * @param {string} label
 * @param {string} selector Of the items.
 */
export function filterList(root, label, selector) {
  const groups = 'section, .changed, tbody';
  const { element } = bar(label, (query) => {
    const words = query.split(/\s+/).map(matcher);
    const count = narrow(root.querySelectorAll(selector), (item) => {
      const heading = item.closest(groups)?.querySelector('header, h2, h3, [scope=rowgroup]');
      return words.every((has) => has(item) || (heading && has(heading)));
    });
    for (const group of root.querySelectorAll(`${groups}, details`)) {
      group.toggleAttribute('hidden', query !== '' && ![...group.querySelectorAll(selector)].some((item) => !item.hasAttribute('hidden')));
      if (group instanceof HTMLDetailsElement) unfold(group, query ? true : undefined);
    }
    root.classList.toggle('filtered', query !== '');
    return query && matches(count);
  });
  if (root.matches('.scroll')) root.before(element);
  else root.prepend(element);
}
