// Parts of other API pages. What is the same in every version stands on the newest page only,
// and an older page has a link of the class "elsewhere", which is replaced when its fold opens.

/** @type {Map<string, Promise<Document>>} */
const pages = new Map();

/**
 * Fetches a page, once unless that fails.
 * @param {string} url
 */
export function fetchPage(url) {
  let page = pages.get(url);
  if (!page) {
    page = fetch(url).then(async (response) => {
      if (!response.ok) throw new Error(`${url} answers ${response.status}`);
      return new DOMParser().parseFromString(await response.text(), 'text/html');
    });
    page.catch(() => pages.delete(url));
    pages.set(url, page);
  }
  return page;
}

/**
 * Returns a copy of the element that a link leads to, or null if there is none to be had.
 * @param {HTMLAnchorElement} link
 */
async function fetchTarget(link) {
  const page = await fetchPage(link.pathname).catch(() => null);
  const target = page?.getElementById(decodeURIComponent(link.hash.slice(1)));
  return target ? document.importNode(target, true) : null;
}

/** @param {Document | Element} root */
export const indexOf = (root) => root.querySelector('.api[data-index]')?.getAttribute('data-index') ?? '';

/** @param {Element} part */
const content = (part) => [...part.children].filter((child) => !child.matches('summary, h2, .sig'));

/** @param {HTMLAnchorElement} link */
async function bringIn(link) {
  const target = await fetchTarget(link);
  const place = link.closest('li, details');
  if (!target || !place || !link.isConnected) return;
  if (place.closest('#api--operations')) {
    // A history's links name their versions, but an operation's types are those of this one.
    const theirs = indexOf(await fetchPage(link.pathname));
    for (const type of target.querySelectorAll('.sig a')) {
      type.setAttribute('href', type.getAttribute('href')?.replace(theirs, indexOf(document)) ?? '');
    }
  }
  for (const child of content(place)) child.remove();
  place.append(...content(target.querySelector(':scope > .story') ?? target));
}

/**
 * Puts what a fold links to in the place of the links. A link that cannot be loaded stays.
 * @param {HTMLElement} fold
 */
export function loadElsewhere(fold) {
  const links = fold.matches('.nested, .picker') ? [] : [...fold.querySelectorAll('.elsewhere > a')];
  return Promise.all(links.map((link) => link instanceof HTMLAnchorElement && link.closest('details') === fold && bringIn(link)));
}
