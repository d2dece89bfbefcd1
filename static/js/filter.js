// Filters that live in the address, and narrow a list on the page.

import { anchorTarget } from './folds.js';
import { set, watch } from './state.js';

/** @type {WeakMap<Element, string>} */
const texts = new WeakMap();

/** @param {string} text */
function fold(text) {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}

/**
 * Returns a test of whether an element's text has every word of a query.
 * @param {string} query
 * @returns {(element: Element) => boolean}
 */
export function matcher(query) {
  const words = fold(query).split(/\s+/).filter(Boolean);
  return (element) => words.every((word) => {
    const text = texts.get(element) ?? fold(element.textContent ?? '');
    texts.set(element, text);
    return text.includes(word);
  });
}

/**
 * Hides the elements that fail a test, and returns how many are left.
 * @param {Iterable<Element>} elements
 * @param {(element: Element) => boolean} keep
 */
export function narrow(elements, keep) {
  let shown = 0;
  for (const element of elements) {
    if (!element.toggleAttribute('hidden', !keep(element))) shown++;
  }
  return shown;
}

/**
 * Reports whether an attribute, a list parted by spaces, has a value. Any has the empty one.
 * @param {Element} element
 * @param {string} attribute
 * @param {string} value
 */
export const has = (element, attribute, value) => !value || (element.getAttribute(attribute) ?? '').split(' ').includes(value);

/**
 * Returns the value that an address means, as people write it too: "Node", "SIG Node" and
 * "sig/node" are node. What fits no option comes back as it is.
 * @param {string} written
 * @param {string[][]} options Each a value and its label.
 */
export function meant(written, options) {
  const plain = (/** @type {string} */ text) => fold(text).trim().replace(/^(sig|area|kind)[ /-]/, '').replace(/[ _]/g, '-');
  return (options.find(([value]) => value === written) ?? options.find((option) => option.some((text) => plain(text) === plain(written))))?.[0] ?? written;
}

/**
 * Ties the inputs and selects in an element to the parameters of their names; one with no name is q.
 * An anchor whose target they hide clears them, since a link must show its target.
 * @param {Element} controls
 * @param {(values: Record<string, string>) => unknown} show Is called now, and on every change.
 */
export function bind(controls, show) {
  const fields = [...controls.querySelectorAll('input'), ...controls.querySelectorAll('select')];
  for (const field of fields) {
    field.name ||= 'q';
    field.addEventListener('input', () => set({ [field.name]: field.value }, field instanceof HTMLSelectElement ? 'step' : 'typing'));
  }
  controls.addEventListener('submit', (event) => {
    event.preventDefault();
    set({});
  });
  watch({
    show(parameters) {
      for (const field of fields) {
        let value = parameters.get(field.name) ?? '';
        if (field instanceof HTMLSelectElement) {
          const options = [...field.options].map((option) => [option.value, option.text]);
          value = meant(value, options);
          // A value that the page lacks is shown too, so that the address and the filters agree.
          if (!options.some(([known]) => known === value)) field.add(new Option(value, value));
        }
        if (field.value !== value) field.value = value;
      }
      return show(Object.fromEntries(fields.map((field) => [field.name, field.value.trim()])));
    },
    anchor() {
      const target = anchorTarget();
      const hidden = target?.closest('[hidden], .filtered') && !target.getClientRects().length;
      return hidden && fields.some((field) => field.value) && set(Object.fromEntries(fields.map((field) => [field.name, ''])), 'replace');
    },
  });
}
