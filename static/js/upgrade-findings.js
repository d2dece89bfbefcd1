// Shows what an upgrade does to a reader's files. All that comes from the files is set as text.

import { NOT_CHECKED, REACH, byReason, counted, placeOf, repeats, spansOf, titleOf, unknownKinds } from './upgrade-findings-text.js';
import { el } from './upgrade-view.js';

/** @import { Finding, Named, Result } from './upgrade-check/check.js' */
/** @import { Span } from './upgrade-check/rules.js' */

/**
 * @param {Span[]} spans
 * @param {string} root The site's sub-path.
 */
function sentence(spans, root) {
  return spans.map(({ text, code, url }) => {
    const content = code ? el('code', {}, text) : text;
    return url ? el('a', { href: root + url }, content) : content;
  });
}

/**
 * Returns a finding. Of one that repeats the one before, the styles show only the place.
 * @param {Finding[]} findings
 * @param {number} i
 * @param {string} root
 * @param {string} shown The name of the file that is in the box, whose places lead there.
 */
export function findingElement(findings, i, root, shown) {
  const { name, already, breaks, file, line } = findings[i];
  const place = file === shown ? el('button', { type: 'button', class: 'own-place', 'data-line': String(line) }) : el('span', { class: 'own-place' });
  place.append(placeOf(findings[i]));
  const [badge, tone] = already ? ['Already', ''] : breaks ? ['Breaks', 'red'] : ['Look', 'amber'];
  return el('li', { class: `upgrade-fact ${repeats(findings, i) ? 'own-again' : ''}`, 'data-name': name, 'data-breaks': String(breaks) },
    el('span', { class: `badge ${tone}` }, badge), ' ',
    el('div', { class: 'text' }, el('p', {}, ...sentence(spansOf(findings[i]), root), already ? ' That was before this upgrade.' : ''), ' ', place));
}

/**
 * @param {Named} named
 * @param {string} root
 */
function noteElement({ note, names, onlyKinds }, root) {
  const named = el('span', { class: 'own-names' }, 'Names', ...names.flatMap((name) => [' ', el('code', {}, name)]));
  if (onlyKinds) return el('li', {}, ...sentence(note.gist, root), ' ', named);
  const template = document.createElement('template');
  template.innerHTML = note.html; // the build's own HTML, as on any page
  const item = template.content.firstElementChild ?? el('li', {});
  item.prepend(named);
  return item;
}

/** @param {[string, string[]]} reason */
function unreadElement([why, places]) {
  if (places.length === 1) return `${places[0]}: ${why}`;
  return el('li', { class: 'own-fold' }, el('details', {}, el('summary', {}, `${counted(places.length, 'part')}: ${why}`), el('span', { class: 'own-place' }, places.join('\n'))));
}

/**
 * Returns what stands below the findings: notes, what was not checked, and the sources' reach.
 * @param {Result} result
 * @param {string} root
 */
export function belowFindings(result, root) {
  /** @type {(title: string, style: string, items: (string | Element)[]) => Element[]} */
  const part = (title, style, items) => (items.length
    ? [el('h3', {}, title), el('ul', { class: style }, ...items.map((item) => (typeof item === 'string' ? el('li', {}, item) : item)))] : []);
  return [
    ...[false, true].flatMap((onlyKinds) => {
      const notes = result.notes.filter((named) => named.onlyKinds === onlyKinds);
      return notes.length ? part(titleOf(notes[0]), onlyKinds ? 'own-list' : 'notes', notes.map((named) => noteElement(named, root))) : [];
    }),
    ...part(NOT_CHECKED, 'own-list', [...byReason(result).map(unreadElement), ...unknownKinds(result, String)]),
    ...part(REACH, 'own-list', result.reach),
  ];
}
