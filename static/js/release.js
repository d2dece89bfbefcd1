// A release's filters by text, SIG and kind, which narrow together and live in the URL.

import './contents.js';
import { matcher, narrow } from './filter.js';
import { anchorTarget } from './main.js';

/**
 * @param {Element} note
 * @param {string} attribute
 * @param {string} value Empty for any.
 */
function has(note, attribute, value) {
  return !value || (note.getAttribute(attribute) ?? '').split(' ').includes(value);
}

/**
 * @param {HTMLFormElement} form
 * @param {Element} release
 */
function attach(form, release) {
  const fields = [...form.elements].filter((field) => field instanceof HTMLInputElement || field instanceof HTMLSelectElement);
  const notes = release.querySelectorAll('.notes > li');
  const output = form.querySelector('output');

  /** @param {URLSearchParams} state */
  function show(state) {
    for (const field of fields) {
      field.value = state.get(field.name) ?? '';
      if (field instanceof HTMLSelectElement && field.selectedIndex < 0) field.selectedIndex = 0;
    }
    apply();
  }

  function apply() {
    const state = new URLSearchParams(fields.filter((field) => field.value.trim()).map((field) => [field.name, field.value]));
    const [kind, sig, query] = [state.get('kind') ?? '', state.get('sig') ?? '', state.toString()];
    const matches = matcher(state.get('text') ?? '');
    const shown = narrow(notes, (note) =>
      (kind === 'action' ? note.classList.contains('action') : has(note, 'data-kind', kind)) && has(note, 'data-sigs', sig) && matches(note));
    narrow(release.querySelectorAll(':scope > section'), (section) => !query || section.querySelector('.notes > li:not([hidden])') !== null);
    release.classList.toggle('filtered', query !== '');
    if (output) output.textContent = query && `${shown} of ${notes.length} notes`;
    history.replaceState(null, '', location.pathname + (query && `?${query}`) + location.hash);
  }

  // A link must show its target, whatever the filters say.
  function uncover() {
    const target = anchorTarget();
    if (target && release.contains(target) && !target.offsetParent) {
      show(new URLSearchParams());
      target.scrollIntoView();
    }
  }

  form.addEventListener('input', apply);
  form.addEventListener('submit', (event) => event.preventDefault());
  addEventListener('hashchange', uncover);
  for (const link of document.querySelectorAll('[data-filter]')) {
    link.addEventListener('click', () => show(new URLSearchParams({ kind: link.getAttribute('data-filter') ?? '' })));
  }
  if (location.search) {
    show(new URLSearchParams(location.search));
    uncover();
  }
}

const form = document.querySelector('form.filters');
const release = document.querySelector('.release');
if (form instanceof HTMLFormElement && release) attach(form, release);
