// What every page does: the search shortcut, links to copy, and keeping the reader's place.

import './state.js';

export { anchorTarget, reveal } from './folds.js';

/** @type {HTMLElement | undefined} */
let toast;
let toastTimer = 0;

/**
 * Shows a short message, which screen readers read out too.
 * @param {string} message
 */
export function announce(message) {
  if (!toast) {
    toast = document.body.appendChild(document.createElement('div'));
    toast.className = 'toast';
    toast.setAttribute('role', 'status');
  }
  const shown = toast;
  shown.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => shown.replaceChildren(), 2000);
}

/**
 * Copies text to the clipboard, and says whether that worked.
 * @param {string} text
 * @param {string} what For the message: "Link", "Checklist".
 */
export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    announce(`${what} copied`);
  } catch {
    announce('The browser does not allow copying here');
  }
}

/** @param {KeyboardEvent} event */
function focusSearch(event) {
  const typing = event.target instanceof Element && event.target.matches('input, textarea, select, [contenteditable]');
  const modified = event.ctrlKey || event.metaKey;
  if (event.altKey || !(modified ? event.key.toLowerCase() === 'k' : event.key === '/' && !typing)) return;
  const input = document.querySelector('input#q') ?? document.querySelector('main .site-search input') ?? document.querySelector('.site-search input');
  if (!(input instanceof HTMLInputElement)) return;
  event.preventDefault();
  input.focus();
  input.select();
}

addEventListener('keydown', focusSearch);

if (document.querySelector('time[data-until], .chart[data-from]')) import('./support.js').then((support) => support.judge(document));

/**
 * Loads the search box. Arrow keys, and an Enter after them, are held until it can answer them.
 * @param {HTMLFormElement} form
 */
async function attachSearch(form) {
  /** @type {KeyboardEvent[]} */
  let held = [];
  const hold = (/** @type {KeyboardEvent} */ event) => {
    if (!event.isComposing && (/^Arrow(Up|Down)$/.test(event.key) || (event.key === 'Enter' && held.length > 0))) {
      event.preventDefault();
      held.push(event);
    } else held = [];
  };
  form.addEventListener('keydown', hold);
  const box = await import('./search-box.js').finally(() => form.removeEventListener('keydown', hold));
  box.attach(form);
  for (const { key, target } of held) target?.dispatchEvent(new KeyboardEvent('keydown', { key }));
}

for (const form of document.querySelectorAll('form.site-search')) {
  if (!(form instanceof HTMLFormElement)) continue;
  const attach = () => attachSearch(form);
  if (form.contains(document.activeElement)) attach();
  else form.addEventListener('focusin', attach, { once: true });
}

addEventListener('click', (event) => {
  const link = event.target instanceof Element && event.target.closest('a.permalink');
  if (link instanceof HTMLAnchorElement) copy(link.origin + link.pathname + link.hash, 'Link');
});

// Paper cannot be clicked, so it gets the folds open, but for those that are bulk.
addEventListener('beforeprint', () => {
  const closed = [...document.querySelectorAll('details.fold:not([open], .bulk)')];
  for (const fold of closed) fold.toggleAttribute('open', true);
  addEventListener('afterprint', () => closed.forEach((fold) => fold.removeAttribute('open')), { once: true });
});
