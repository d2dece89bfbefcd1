// The upgrade page. The address is its state: controls write to it, and show() reads it.

import { meant } from './filter.js';
import { copy } from './main.js';
import { hrefWith, set, watch } from './state.js';
import { Data, OutdatedError, find, size } from './upgrade-data.js';
import { setRange } from './upgrade-files.js';
import { checklist, el, filter, number, render, stats } from './upgrade-view.js';

/** @import { Index, Section } from './upgrade-data.js' */
/** @import { Filters } from './upgrade-view.js' */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} name */
const select = (name) => /** @type {HTMLSelectElement} */ (byId(`upgrade--${name}`));

const report = byId('report');
const status = byId('upgrade--status');
const loading = byId('upgrade--loading') ?? el('p', {}); // a user's template may lack it
const textInput = /** @type {HTMLInputElement} */ (byId('upgrade--text'));
const copyButton = /** @type {HTMLButtonElement} */ (byId('upgrade--copy'));
const siteTitle = document.title.slice(document.title.indexOf(' · '));

/** A filter that leaves no more than this unfolds what it found. */
const FEW = 40;

/** @type {Data | undefined} */
let data;
/** Counts the calls of show(), so that a slow one cannot overwrite a later one. */
let turn = 0;
/** The versions of the report in view, as the address has them. */
let shownRange = '';
let markdown = () => '';

/** @param {Index} index */
function fillPickers({ ends, lines }) {
  for (const picker of [select('from'), select('to')]) {
    const groups = lines.map((line) => el('optgroup', { label: line.name }));
    for (const end of ends) groups[end.line].prepend(new Option(end.label ?? end.name, end.name));
    picker.replaceChildren(...groups.reverse());
  }
}

/**
 * Lists the values of a filter that the report has, each with the count of notes that it would leave.
 * @param {'sig' | 'kind'} name
 * @param {string[][]} labels
 * @param {Section[]} sections
 * @param {Filters} filters
 */
function fillFilter(name, labels, sections, filters) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const item of filter(sections, { ...filters, [name]: '' }).flatMap((section) => section.items)) {
    for (const value of new Set((name === 'sig' ? item.groups : item.kinds).split(' '))) counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  const chosen = filters[name];
  const known = !chosen || labels.some(([value]) => value === chosen) ? labels : [...labels, [chosen, chosen]];
  const options = known.filter(([value]) => counts.has(value) || value === chosen)
    .map(([value, label]) => new Option(`${label} (${number(counts.get(value) ?? 0)})`, value));
  select(name).replaceChildren(select(name).options[0], ...options);
  select(name).value = chosen;
}

/**
 * Shows a message in place of a report.
 * @param {string} tone
 * @param {string} message
 * @param {...Node} actions
 */
function say(tone, message, ...actions) {
  report.replaceChildren(el('div', { class: `callout ${tone}` }, el('p', {}, message), ...actions));
  byId('upgrade--stats').replaceChildren();
  byId('upgrade--toc').replaceChildren();
  status.replaceChildren(el('span', { class: 'unseen' }, message));
  copyButton.disabled = true;
  shownRange = '';
  setRange('none');
}

/**
 * Explains why two versions make no report, if they do not.
 * @param {Index} index
 * @param {Record<'from' | 'to', string>} typed
 */
function refuse(index, typed) {
  /** @type {(text: string, changes: Record<string, string>) => Node} */
  const link = (text, changes) => el('a', { class: 'button', href: hrefWith(changes) }, text);
  for (const [name, version] of Object.entries(typed)) {
    const { at, nearest } = find(index, version);
    if (at >= 0) continue;
    const names = nearest.map((i) => index.ends[i].name);
    say('amber', `“${version}” is not a known version. The nearest ${names.length > 1 ? 'are' : 'is'} ${names.join(' and ')}.`,
      ...names.map((known) => link(`Use ${known}`, { [name]: known })));
    return true;
  }
  const [from, to] = [find(index, typed.from).at, find(index, typed.to).at];
  const [start, target] = [index.ends[from].name, index.ends[to].name];
  if (from === to) say('', `Both versions are ${start}. Pick a newer one to upgrade to.`);
  if (from > to) {
    say('amber', `The range is reversed: ${start} is newer than ${target}. Swap them to see what going back would undo.`,
      link(`Show ${target} → ${start}`, { from: target, to: start }));
  }
  return from >= to;
}

/** @param {string} text It becomes Markdown that shows as typed. */
const escaped = (text) => text.replace(/\s+/g, ' ').replace(/[\\`*_&~[\]<@#]/g, '\\$&');

/**
 * Says in a checklist what its filters are, and links to the same view.
 * @param {Index} index
 * @param {Filters} filters
 * @param {string} left "3 of 40"
 */
function filterNotice(index, { sig, kind, q }, left) {
  /** @type {(value: string, labels: string[][]) => string} */
  const label = (value, labels) => labels.find(([known]) => known === value)?.[1] ?? value;
  const names = [sig && label(sig, index.groups), kind && `the kind ${label(kind, index.kinds)}`, q && `the words “${q.trim()}”`];
  const by = escaped(new Intl.ListFormat('en').format(names.filter(Boolean)));
  const link = location.origin + hrefWith({ from: select('from').value, to: select('to').value, open: '', shut: '' });
  return `Filtered by ${by}: ${left} items. See <${link}>`;
}

/**
 * @param {Index} index
 * @param {string} range "v1 to v2"
 * @param {Section[]} all
 * @param {Filters} filters
 * @param {string[]} assumed Sentences on versions that were taken for others.
 */
function present(index, range, all, filters, assumed) {
  const sections = filter(all, filters);
  /** @param {Section[]} list */
  const count = (list) => list.reduce((sum, section) => sum + (section.part.one ? size(section) : 0), 0);
  const filtered = Object.values(filters).some(Boolean);
  const { body, contents } = render(sections, (_, folded) => !folded || count(sections) <= FEW);
  if (!count(sections)) body.append(el('p', { class: 'callout' }, count(all) ? 'Nothing in this upgrade matches the filters.' : 'Nothing is listed between these versions.'));
  const anybodys = sections.flatMap((section) => (section.part.one ? section.items : []))
    .filter((item) => (filters.sig && !item.groups) || (filters.kind && !item.kinds)).length;
  if (anybodys) body.prepend(el('p', { class: 'muted' }, `What has no label may concern anybody, so the filters keep it: ${number(anybodys)} of the items below.`));
  report.replaceChildren(...assumed.map((sentence) => el('p', { class: 'callout amber' }, sentence)), body);
  byId('upgrade--toc').replaceChildren(contents);
  byId('upgrade--stats').replaceChildren(...stats(index, sections));
  fillFilter('sig', index.groups, all, filters);
  fillFilter('kind', index.kinds, all, filters);
  status.textContent = `${filtered ? `${number(count(sections))} of ` : ''}${number(count(all))} ${count(all) === 1 ? 'item' : 'items'}`;
  document.title = `Upgrade from ${range}${siteTitle}`;
  const left = `${number(count(sections))} of ${number(count(all))}`;
  markdown = () => checklist([`${index.heading} from ${range}${filtered ? ' (filtered)' : ''}`, ...assumed.map(escaped),
    ...(filtered ? [filterNotice(index, filters, left)] : [])].join('\n\n'), sections, filtered);
  copyButton.disabled = false;
}

/** @param {unknown} error */
function fail(error) {
  const outdated = error instanceof OutdatedError;
  const retry = el('button', { type: 'button' }, outdated ? 'Reload' : 'Try again');
  retry.addEventListener('click', async () => {
    data = undefined;
    await set({}, 'replace');
    select('to').focus();
  });
  say('red', outdated ? 'The site has been updated since this page was opened.' : 'The report could not be loaded. Check your connection.', retry);
}

/**
 * Shows what the address asks for.
 * @param {URLSearchParams} query
 */
async function show(query) {
  const mine = ++turn;
  const [sig, kind, q] = ['sig', 'kind', 'q'].map((name) => query.get(name) ?? '');
  const range = JSON.stringify([query.get('from'), query.get('to')]);
  report.setAttribute('aria-busy', 'true');
  copyButton.disabled = true;
  if (range !== shownRange) {
    [loading.textContent, shownRange] = ['Loading…', ''];
    setRange('loading');
  }
  if (textInput.value !== q) textInput.value = q;
  byId('upgrade--clear').hidden = !(sig || kind || q);
  try {
    if (!data) {
      data = await Data.load(byId('upgrade--app').dataset.folder ?? '');
      fillPickers(data.index);
    }
    if (mine !== turn) return;
    const { index } = data;
    const typed = { from: query.get('from') || index.ends[index.from].name, to: query.get('to') || index.ends[index.to].name };
    const [from, to] = [find(index, typed.from).at, find(index, typed.to).at];
    select('from').value = index.ends[from]?.name ?? '';
    select('to').value = index.ends[to]?.name ?? '';
    if (!refuse(index, typed)) {
      const assumed = Object.values(typed).flatMap((version) => find(index, version).assumed);
      setRange({ stamp: index.stamp, from, to, assumed, title: `${index.heading} from ${index.ends[from].name} to ${index.ends[to].name}` });
      const sections = await data.report(from, to);
      if (mine !== turn) return;
      present(index, `${index.ends[from].name} to ${index.ends[to].name}`, sections,
        { sig: meant(sig, index.groups), kind: meant(kind, index.kinds), q }, assumed);
      shownRange = range;
    }
  } catch (error) {
    if (mine !== turn) return;
    fail(error);
  }
  loading.replaceChildren();
  report.setAttribute('aria-busy', 'false');
}

byId('upgrade--range').addEventListener('change', () => {
  const picked = [select('from'), select('to')].filter((picker) => picker.value);
  set(Object.fromEntries(picked.map((picker) => [picker.name, picker.value])));
});
for (const name of ['sig', 'kind']) select(name).addEventListener('change', () => set({ [name]: select(name).value }));
textInput.addEventListener('input', () => set({ q: textInput.value }, 'typing'));
byId('upgrade--clear').addEventListener('click', () => {
  textInput.focus();
  set({ sig: '', kind: '', q: '' });
});
byId('upgrade--app').addEventListener('submit', (event) => event.preventDefault());
copyButton.addEventListener('click', () => copy(markdown(), 'Checklist'));

watch({ show });
