// Filters the sections of an upgrade report, and shows them as elements or as Markdown.

import { judge } from './support.js';
import { size } from './upgrade-data.js';

/** @import { Index, Item, Move, Section } from './upgrade-data.js' */
/** @typedef {{sig: string, kind: string, q: string}} Filters */

/**
 * Makes an element.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function el(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {number} count */
export const number = (count) => count.toLocaleString('en');

/** @param {string} text */
const fold = (text) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** @type {WeakMap<Item, {element: Element, words?: string}>} */
const views = new WeakMap();

/** @param {Item} item */
function viewOf(item) {
  let view = views.get(item);
  if (!view) {
    const template = document.createElement('template');
    template.innerHTML = item.html; // the build's own HTML, as on any page
    judge(template.content);
    view = { element: template.content.firstElementChild ?? el('li', {}) };
    if (item.note && !view.element.hasAttribute('data-pr')) view.element.setAttribute('data-pr', '');
    views.set(item, view);
  }
  return view;
}

/**
 * Reports whether an item is under a SIG or kind. A fact that has none stays, since it may concern anybody.
 * @param {Item} item
 * @param {string} values
 * @param {string} wanted
 */
function has(item, values, wanted) {
  return !wanted || (values ? values.split(' ').includes(wanted) : !item.note);
}

/**
 * Keeps what passes all filters.
 * @param {Section[]} sections
 * @param {Filters} filters
 * @returns {Section[]}
 */
export function filter(sections, { sig, kind, q }) {
  const words = fold(q).split(/\s+/).filter(Boolean);
  /** @param {Item} item */
  const matches = (item) => {
    const view = viewOf(item);
    const text = (view.words ??= fold(view.element.textContent ?? ''));
    return words.every((word) => text.includes(word));
  };
  return sections.map((section) => (section.part.about ? section : {
    ...section,
    items: section.items.filter((item) => has(item, item.groups, sig) && has(item, item.kinds, kind) && (!words.length || matches(item))),
    moves: section.moves.filter((move) => !sig && !kind && words.every((word) => fold(move.module.name).includes(word))),
  })).filter(size);
}

/** @param {Section} section */
const anchorOf = (section) => `${section.line?.file ?? 'part'}--${section.part.key}`;

/** @param {Section} section */
const hintOf = ({ part, keepsAll }) => (keepsAll ? `${part.hint} To keep them all, go to ${keepsAll} or later.` : part.hint);

/** @param {Move[]} moves */
function table(moves) {
  const body = el('tbody', {});
  for (const { module, from, to } of moves) {
    body.append(el('tr', {}, el('th', { scope: 'row' }, el('a', { href: module.url }, module.name)),
      el('td', {}, from?.version ?? 'none'), el('td', {}, to?.version ?? 'none')));
  }
  return el('table', { class: 'list' }, el('thead', {}, el('tr', {}, ...['Module', 'From', 'To'].map((name) => el('th', {}, name)))), body);
}

/**
 * The same markup as templates/upgrade-section.html.
 * @param {Section} section
 * @param {(anchor: string, folded: boolean) => boolean} isOpen
 */
function sectionElement(section, isOpen) {
  const { part, items, moves } = section;
  const details = el('details', { class: `upgrade-part ${part.folded ? 'fold bulk' : ''} ${part.tone}`, id: anchorOf(section), 'data-part': part.key },
    el('summary', {}, el(part.perLine ? 'h3' : 'h2', {}, part.title), ' ', el('small', {}, number(size(section)))));
  details.open = isOpen(details.id, part.folded);
  if (part.hint) details.append(el('p', { class: 'upgrade-hint' }, hintOf(section)));
  const list = details.appendChild(moves.length ? table(moves) : el('ul', { class: 'notes' }));
  for (const item of items) list.append(viewOf(item).element);
  return details;
}

/**
 * Returns the body of a report, and the entries of its contents list.
 * @param {Section[]} sections
 * @param {(anchor: string, folded: boolean) => boolean} isOpen
 */
export function render(sections, isOpen) {
  const body = document.createDocumentFragment();
  const contents = document.createDocumentFragment();
  /** @type {ParentNode} */
  let parent = body;
  sections.forEach((section, i) => {
    const { line } = section;
    if (!line) {
      parent = body;
    } else if (line !== sections[i - 1]?.line) {
      parent = body.appendChild(el('section', { class: 'upgrade-step' }, el('h2', { id: `line--${line.file}` }, line.name)));
      contents.append(el('li', { class: 'upgrade-line' }, el('a', { href: `#line--${line.file}` }, line.name)));
    }
    parent.append(sectionElement(section, isOpen));
    contents.append(el('li', line ? { class: 'sub' } : {},
      el('a', { href: `#${anchorOf(section)}` }, section.part.title, ' ', el('small', {}, number(size(section))))));
  });
  return { body, contents };
}

/**
 * Returns the count of each part over all lines, linked to where the part first is.
 * @param {Index} index
 * @param {Section[]} sections
 */
export function stats(index, sections) {
  return index.parts.flatMap((part) => {
    const own = sections.filter((section) => section.part === part);
    const count = own.reduce((sum, section) => sum + size(section), 0);
    if (!count || !part.one) return [];
    return el('li', { class: part.tone }, el('a', { href: `#${anchorOf(own[0])}` }, el('b', {}, number(count)), ` ${count === 1 ? part.one : part.many}`));
  });
}

/**
 * Returns a report as `almanac upgrade` prints it.
 * @param {string} title
 * @param {Section[]} sections
 * @param {boolean} filtered
 */
export function checklist(title, sections, filtered) {
  /** @param {Move['from']} pin */
  const version = (pin) => pin?.markdown ?? 'none';
  let text = `# ${title}\n`;
  sections.forEach((section, i) => {
    const { part, line, items, moves } = section;
    if (line && line !== sections[i - 1]?.line) text += `\n## ${line.name}\n`;
    text += `\n${part.perLine ? '###' : '##'} ${part.title} (${size(section)})\n\n`;
    if (part.hint) text += `${hintOf(section)}\n\n`;
    for (const item of items) text += `- ${part.task ? '[ ] ' : ''}${item.text}\n`;
    for (const move of moves) text += `- ${move.module.text}: ${version(move.from)} → ${version(move.to)}\n`;
  });
  const nothing = filtered ? 'Nothing in this upgrade matches the filters.' : 'Nothing is listed between these versions.';
  return sections.some(({ part }) => !part.about) ? text : `${text}\n${nothing}\n`;
}
