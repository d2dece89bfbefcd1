// The filters of a list of things. A select named x keeps the rows whose data-x has its value.

import { bind, has, matcher, narrow } from './filter.js';

const ROWS = '[data-list] :is(tbody tr, li)';
const controls = document.querySelector('.filters');
const own = new Set(document.querySelectorAll(ROWS));
const pager = document.querySelector('nav[aria-label=Pages]');

/** @type {Promise<void> | undefined} */
let loading;
let whole = !pager;

/** Brings in the rows of the list's other pages, so that a filter looks at all of it. */
async function loadRest() {
  const parent = [...own][0]?.parentElement;
  const headings = (/** @type {ParentNode} */ page) => [...page.querySelectorAll('[data-list] th')].map((th) => th.textContent);
  const pages = await Promise.all([...pager?.querySelectorAll('a') ?? []].map(async (link) => {
    if (link.hasAttribute('aria-current')) return document;
    const response = await fetch(link.href);
    if (!response.ok) throw new Error(`${link.href}: ${response.status}`);
    return new DOMParser().parseFromString(await response.text(), 'text/html');
  }));
  const columns = headings(document);
  parent?.replaceChildren(...pages.flatMap((page) => {
    const rows = [...page.querySelectorAll(ROWS)];
    // A page leaves out the columns that are empty on it.
    const theirs = headings(page);
    for (const row of theirs.join() === columns.join() ? [] : rows) {
      row.replaceChildren(...columns.map((column) => row.children[theirs.indexOf(column)] ?? document.createElement('td')));
    }
    return rows;
  }));
  whole = true;
}

if (controls) {
  let turn = 0;
  bind(controls, async (values) => {
    const { q = '', ...choices } = values;
    const filtering = Object.values(values).some(Boolean);
    const mine = ++turn;
    if (filtering && !whole) await (loading ??= loadRest().catch(() => { loading = undefined; }));
    if (mine !== turn) return;
    const matches = matcher(q);
    const rows = document.querySelectorAll(ROWS);
    const shown = narrow(rows, (row) => (filtering ? matches(row) && Object.entries(choices).every(([name, value]) => has(row, `data-${name}`, value)) : own.has(row)));
    pager?.toggleAttribute('hidden', filtering && whole);
    controls.querySelector('output')?.replaceChildren(filtering ? `${shown} of ${rows.length}${whole ? '' : ' on this page'}` : '');
  });
}
