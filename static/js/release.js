// A release's filters by text, SIG and kind, which narrow together.

import './contents.js';
import { bind, has, matcher, narrow } from './filter.js';
import { hrefWith } from './state.js';

const form = document.querySelector('form.filters');
const release = document.querySelector('.release');

if (form && release) {
  const notes = release.querySelectorAll('.notes > li');

  bind(form, ({ text = '', sig = '', kind = '' }) => {
    const [matches, filtered] = [matcher(text), Boolean(text || sig || kind)];
    const shown = narrow(notes, (note) =>
      (kind === 'action' ? note.classList.contains('action') : has(note, 'data-kind', kind)) && has(note, 'data-sigs', sig) && matches(note));
    narrow(release.querySelectorAll(':scope > section'), (section) => !filtered || section.querySelector('.notes > li:not([hidden])') !== null);
    release.classList.toggle('filtered', filtered);
    form.querySelector('output')?.replaceChildren(filtered ? `${shown} of ${notes.length} notes` : '');
    for (const count of document.querySelectorAll('a[data-filter]')) {
      count.setAttribute('href', `${hrefWith({ kind: count.getAttribute('data-filter') ?? '' })}#${form.id}`);
    }
  });
}
