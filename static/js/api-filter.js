// The filters of the API pages: for a type's fields, and for the lists of a version.

import { folds, loadAll } from './api-tree.js';

/**
 * Makes a filter bar.
 * @param {string} label
 * @param {(query: string) => string | Promise<string>} apply Gets the lower-case query, and returns what to say.
 */
function bar(label, apply) {
  const element = document.createElement('div');
  element.className = 'filters';
  const input = element.appendChild(document.createElement('input'));
  input.type = 'search';
  input.placeholder = label;
  input.setAttribute('aria-label', label);
  const output = element.appendChild(document.createElement('output'));
  input.addEventListener('input', async () => {
    const query = input.value;
    const message = await apply(query.trim().toLowerCase());
    if (query === input.value) output.value = message;
  });
  return { element, input, output };
}

/** @param {number} n */
const matches = (n) => (n === 1 ? '1 match' : `${n || 'No'} matches`);

/**
 * Finds fields by name or by the end of their path or, failing that, by description.
 * @param {HTMLElement[]} fields
 * @param {string} query
 */
function search(fields, query) {
  const named = fields.filter((field) => {
    const path = field.id.toLowerCase();
    const at = path.lastIndexOf(query);
    return at >= 0 && at + query.length > path.lastIndexOf('.');
  });
  if (named.length > 0) return named;
  const words = query.split(/\s+/);
  return fields.filter((field) => {
    const text = `${field.querySelector('b')?.lastChild?.textContent} ${field.querySelector(':scope > .text')?.textContent}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

/**
 * Shows the fields that match, under the names of those above them.
 * @param {HTMLElement} section
 * @param {string} query
 */
function showFields(section, query) {
  const fields = [...section.querySelectorAll('li')].filter((field) => field.id);
  const found = new Set(query ? search(fields, query) : fields);
  const above = new Set();
  for (const field of query ? found : []) {
    for (let up = field.parentElement; up && !above.has(up); up = up.parentElement) above.add(up);
  }
  for (const field of fields) {
    field.hidden = !found.has(field) && !above.has(field);
    field.classList.toggle('context', !found.has(field));
  }
  for (const group of section.querySelectorAll('.symbols')) group.toggleAttribute('hidden', query !== '' && !above.has(group));
  for (const fold of folds(section)) {
    if (query) fold.dataset.wasOpen ??= String(fold.open);
    if (fold.dataset.wasOpen) fold.open = query ? above.has(fold) : fold.dataset.wasOpen === 'true';
    if (!query) delete fold.dataset.wasOpen;
  }
  section.classList.toggle('filtered', query !== '');
  return found.size;
}

/**
 * Adds the filter and "Expand all" to a type's fields.
 * @param {HTMLElement} section
 * @returns {() => void} A function that clears the filter.
 */
export function filterFields(section) {
  const partly = 'some nested fields are not loaded';
  const { element, input, output } = bar(`Filter ${section.querySelector('h2')?.textContent?.toLowerCase()}`, async (query) => {
    const complete = !query || (await loadAll(section));
    if (query !== input.value.trim().toLowerCase()) return '';
    const count = matches(showFields(section, query));
    return query && (complete ? count : `${count}; ${partly}`);
  });
  const clear = () => {
    if (!input.value) return;
    input.value = output.value = '';
    showFields(section, '');
  };
  if (folds(section).length > 0) {
    const button = document.createElement('button');
    button.type = 'button';
    button.textContent = 'Expand all';
    let expanded = false;
    button.addEventListener('click', async () => {
      clear();
      expanded = !expanded;
      button.textContent = expanded ? 'Collapse all' : 'Expand all';
      section.setAttribute('aria-busy', 'true');
      output.value = !expanded || (await loadAll(section)) ? '' : `Stopped early: ${partly}`;
      for (const fold of folds(section)) fold.open = expanded && fold.querySelector(':scope > .fields') !== null;
      section.removeAttribute('aria-busy');
    });
    output.before(button);
  }
  section.querySelector('h2')?.after(element);
  return clear;
}

/**
 * Adds a filter to a page of sections, whose headings count as part of each item.
 * @param {HTMLElement} root
 * @param {string} label
 * @param {string} selector Of the items.
 */
export function filterList(root, label, selector) {
  const { element } = bar(label, (query) => {
    const words = query.split(/\s+/);
    let count = 0;
    for (const item of root.querySelectorAll(selector)) {
      const heading = item.closest('.changed, section')?.querySelector('h2, h3')?.textContent;
      const text = `${heading} ${item.textContent}`.toLowerCase();
      if (!item.toggleAttribute('hidden', !words.every((word) => text.includes(word)))) count++;
    }
    for (const group of root.querySelectorAll('section, .changed, details')) {
      const empty = query !== '' && ![...group.querySelectorAll(selector)].some((item) => !item.hasAttribute('hidden'));
      group.toggleAttribute('hidden', empty);
      if (group instanceof HTMLDetailsElement) {
        group.dataset.wasOpen ??= String(group.open);
        group.open = query !== '' || group.dataset.wasOpen === 'true';
      }
    }
    return query && matches(count);
  });
  root.prepend(element);
}
