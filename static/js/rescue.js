// The 404 page: leads a near miss to its page, or says what is missing.

import { elements, guesses, prNumber } from './near-misses.js';

const base = document.documentElement.dataset.base ?? '';

/** PRs are looked up in files of this many numbers each; the builder uses the same size. */
const prsPerFile = 2000;

/**
 * Returns null for a file that the site does not have, and throws if it cannot tell.
 * @param {string} path
 */
async function get(path) {
  const response = await fetch(base + path);
  if (response.status === 404) return null;
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

/** @returns {Promise<import('./near-misses.js').SiteData>} */
async function siteData() {
  return (await get('/data/site.json'))?.json() ?? { releases: [], api_versions: [] };
}

/** @returns {Promise<import('./near-misses.js').Kind[]>} */
async function kinds() {
  return (await (await get('/search/index.json'))?.json())?.classes ?? [];
}

/** @param {string[]} parts */
function pathOf(parts) {
  return `/${parts.filter(Boolean).map((part) => `${encodeURIComponent(part).replaceAll('%2B', '+')}/`).join('')}`;
}

/**
 * @param {string[]} parts
 * @param {string | undefined} prs The folder of PR lookups, on a site without PR pages.
 * @returns {Promise<string | undefined>} A URL from the site's root.
 */
async function find(parts, prs) {
  const number = prNumber(parts);
  if (number && prs) {
    const notes = await (await get(`${prs}${Math.floor(Number(number) / prsPerFile)}.json`))?.json();
    if (notes?.[number]) return notes[number];
  }
  for (const path of new Set((await guesses(parts, siteData, kinds)).map(pathOf))) {
    if (base + path !== location.pathname && await get(path)) return path + location.search + location.hash;
  }
  return undefined;
}

/**
 * @param {HTMLElement} page
 * @param {string} number
 */
function explainPR(page, number) {
  const status = page.querySelector('[role=status]');
  page.querySelector('h1')?.replaceChildren(`No note for #${number}`);
  status?.replaceChildren('No release note on this site cites it. It may not be released yet, or may need no note. ');
  if (page.dataset.repo) {
    status?.append(Object.assign(document.createElement('a'), { href: page.dataset.repo + number, textContent: `Open #${number} in the repository` }));
  }
}

/** @param {HTMLElement} page */
async function rescue(page) {
  const inside = location.pathname.toLowerCase().startsWith(`${base.toLowerCase()}/`);
  const repo = page.dataset.repo?.toLowerCase().match(/([^/]+)(?:\/-)?\/\w+\/$/)?.[1];
  const parts = elements(inside ? location.pathname.slice(base.length) : location.pathname, repo);
  if (parts.join() === '404') return;
  const url = await find(parts, page.dataset.prs);
  const number = prNumber(parts);
  const input = page.querySelector('input');
  if (url) location.replace(location.origin + base + url);
  else if (number) explainPR(page, number);
  else if (input) input.value = parts.at(-1) ?? '';
}

const page = document.querySelector('[data-rescue]');
if (page instanceof HTMLElement) {
  // When a lookup fails, the page's own words are still true.
  rescue(page).catch(() => undefined).then(() => page.setAttribute('data-rescue', 'done'));
}
