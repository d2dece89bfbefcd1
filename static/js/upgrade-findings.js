// Shows what an upgrade does to a reader's files. All that comes from the files is set as text.

import { el, number } from './upgrade-view.js';

/** @import { Finding, Result } from './upgrade-check/check.js' */
/** @import { Unread } from './upgrade-check/read.js' */

/** Of the places that were not checked for one reason, and of unknown kinds, this many are named. */
const MAX_NAMED = 12;

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;

/** @param {{file: string, line: number}} place */
const placeOf = ({ file, line }) => (line ? `${file}:${line}` : file);

/** @param {string[]} names */
const some = (names) => names.slice(0, MAX_NAMED).join(', ') + (names.length > MAX_NAMED ? ` and ${number(names.length - MAX_NAMED)} more` : '');

/**
 * Sums up a result, as the command does.
 * @param {Result} result
 * @returns {{tone: string, headline: string, detail: string}}
 */
export function verdict({ findings, unread, checked, partial }) {
  const { files, objects, commands, queries, unknown } = checked;
  const breaking = findings.filter((finding) => finding.breaks).length;
  const unknowns = [...unknown.values()].reduce((sum, count) => sum + count, 0);
  const empty = objects + commands + queries === 0;
  let headline = empty ? 'Nothing in these files could be checked.' : 'Nothing breaks in what was checked.';
  if (breaking) headline = `${counted(breaking, 'use breaks', 'uses break')}.`;
  const gone = findings.filter((finding) => finding.already).length;
  if (gone) headline += ` ${counted(gone, 'use was', 'uses were')} broken before this upgrade.`;
  const detail = [
    `Checked in ${counted(files, 'file')}: ${counted(objects, 'object')}, ${counted(commands, 'command line')} and ${counted(queries, 'query', 'queries')}.`,
    unknowns && `Left alone: ${counted(unknowns, 'object')} whose kind the site does not know.`,
    unread.length && `Not checked: ${counted(unread.length, 'part')}.`,
    partial && 'The sources do not cover all of this upgrade.',
  ].filter(Boolean).join(' ');
  return { tone: breaking ? 'red' : empty || partial || unread.length || findings.length ? 'amber' : 'green', headline, detail };
}

/**
 * @param {Finding} finding
 * @param {string} root The site's sub-path.
 */
export function findingElement(finding, root) {
  const { rule, name, already, breaks } = finding;
  const [badge, tone] = already ? ['Already', ''] : breaks ? ['Breaks', 'red'] : ['Look', 'amber'];
  const spans = [{ text: name, code: true, url: rule.url }, ...rule.text].map(({ text, code, url }) => {
    const content = code ? el('code', {}, text) : text;
    return url ? el('a', { href: root + url }, content) : content;
  });
  return el('li', { class: 'upgrade-fact', 'data-name': name, 'data-breaks': String(breaks) },
    el('span', { class: `badge ${tone}` }, badge), ' ',
    el('div', { class: 'text' }, el('p', {}, ...spans, already ? ' That was before this upgrade. ' : ' ', el('span', { class: 'own-place' }, placeOf(finding)))));
}

/** @param {Result['notes'][number]} note */
function noteElement({ html, names }) {
  const template = document.createElement('template');
  template.innerHTML = html; // the build's own HTML, as on any page
  const item = template.content.firstElementChild ?? el('li', {});
  item.prepend(el('p', { class: 'own-names' }, 'Names', ...names.flatMap((name) => [' ', el('code', {}, name)])));
  return item;
}

/** @param {Unread[]} unread */
function byReason(unread) {
  /** @type {Map<string, string[]>} */
  const places = new Map();
  for (const part of unread) if (!places.get(part.why)?.push(placeOf(part))) places.set(part.why, [placeOf(part)]);
  return [...places].map(([why, names]) => `${some(names)}: ${why}`);
}

/**
 * Returns what stands below the findings: notes, what was not checked, and the sources' reach.
 * @param {Result} result
 */
export function belowFindings({ notes, unread, checked, reach }) {
  /** @type {(title: string, style: string, items: (string | Element)[]) => Element[]} */
  const part = (title, style, items) => (items.length
    ? [el('h3', {}, title), el('ul', { class: style }, ...items.map((item) => (typeof item === 'string' ? el('li', {}, item) : item)))] : []);
  const kinds = [...checked.unknown].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1)).map(([kind, count]) => `${kind} (${number(count)})`);
  return [
    ...part('Notes that need action and name what you use', 'notes', notes.map(noteElement)),
    ...part('Not checked', 'own-list', [...byReason(unread), ...(kinds.length ? [`Kinds that the site does not know: ${some(kinds)}`] : [])]),
    ...part('How far the sources reach', 'own-list', reach),
  ];
}
