// The filter of a list of things.

import { matcher, narrow } from './filter.js';

const input = document.querySelector('.filters input');
const output = document.querySelector('.filters output');
const rows = document.querySelectorAll('[data-list] :is(tbody tr, li)');

if (input instanceof HTMLInputElement && output) {
  input.addEventListener('input', () => {
    const shown = narrow(rows, matcher(input.value));
    output.textContent = input.value.trim() ? `${shown} of ${rows.length}` : '';
  });
}
