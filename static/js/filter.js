// Narrows a list on the page by the words that the reader types.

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
