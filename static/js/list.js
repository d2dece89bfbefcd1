// The filters of a list of things. A select named x keeps the rows whose data-x has its value.

import { bind, has, matcher, narrow } from './filter.js';

const controls = document.querySelector('.filters');
const rows = document.querySelectorAll('[data-list] :is(tbody tr, li)');

if (controls) {
  bind(controls, (values) => {
    const { q = '', ...choices } = values;
    const matches = matcher(q);
    const shown = narrow(rows, (row) => matches(row) && Object.entries(choices).every(([name, value]) => has(row, `data-${name}`, value)));
    controls.querySelector('output')?.replaceChildren(Object.values(values).some(Boolean) ? `${shown} of ${rows.length}` : '');
  });
}
