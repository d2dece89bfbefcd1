// A release's filters by text, SIG and kind, which narrow together.

import './contents.js';
import { bind, has, matcher, narrow } from './filter.js';
import { hrefWith, parameters, watch } from './state.js';

const release = document.querySelector('.release');
const notes = release?.querySelectorAll('.notes > li') ?? [];

/** A release with few notes has no filters, yet a link may ask for one, as a SIG's feed does. */
function filtersAskedFor() {
  const names = ['sig', 'kind'].filter((name) => parameters().has(name));
  if (!release || names.length === 0) return null;
  const form = Object.assign(document.createElement('form'), { className: 'filters' });
  for (const name of names) {
    const select = Object.assign(document.createElement('select'), { name, ariaLabel: 'Filter these notes' });
    const values = [...notes].flatMap((note) => note.getAttribute(name === 'sig' ? 'data-sigs' : 'data-kind')?.split(' ') ?? []);
    select.append(new Option('All notes', ''), ...[...new Set(values)].sort().map((value) => new Option(value)));
    form.append(select);
  }
  form.append(document.createElement('output'));
  release.before(form);
  return form;
}

const form = document.querySelector('form.filters') ?? filtersAskedFor();

if (form && release) {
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
  // What stands above the filters is of the whole release, and a filtered link means the notes.
  watch({ anchor: () => !location.hash && scrollY === 0 && release.matches('.filtered') && form.scrollIntoView() });
}
