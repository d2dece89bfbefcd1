// Turns a search form into a combobox that shows the best hits while one types.

import { element } from './search-dom.js';
import { PAGE, loadHits, openIndex, search, withIndex } from './search-engine.js';
import { FAILED, counted, drawHit, nothingFound, tally, targetOf } from './search-hit.js';

const SHOWN = 7;

let boxes = 0;

/** @param {HTMLFormElement} form */
export function attach(form) {
  const input = /** @type {HTMLInputElement} */ (form.elements.namedItem('q'));
  const id = `search--box${++boxes}`;
  const list = element('div', { id, role: 'listbox', ariaLabel: 'Results' });
  const message = element('p', { hidden: true });
  const popup = element('div', { className: 'search-popup', hidden: true, tabIndex: -1 }, message, list);
  const spoken = element('span', { className: 'unseen', role: 'status' });
  form.append(popup, spoken);
  Object.assign(input, { role: 'combobox', ariaAutoComplete: 'list', ariaExpanded: 'false', autocomplete: 'off', spellcheck: false });
  input.setAttribute('aria-controls', id);

  let active = -1;
  let latest = 0;
  /** @type {Promise<void> | undefined} The answer that is on its way. */
  let pending;

  /** @param {number} position -1 for none. */
  function activate(position) {
    active = position;
    [...list.children].forEach((option, i) => (option.ariaSelected = String(i === active)));
    if (active < 0) return input.removeAttribute('aria-activedescendant');
    input.setAttribute('aria-activedescendant', list.children[active].id);
    list.children[active].scrollIntoView({ block: 'nearest' });
  }

  /** @param {boolean} open */
  function toggle(open) {
    popup.hidden = !open;
    input.ariaExpanded = String(open && !list.hidden);
    activate(-1);
  }

  /**
   * @param {string} text
   * @param {HTMLElement[]} options
   */
  function show(text, options) {
    options.forEach((option, i) => Object.assign(option, { id: `${id}-${i}`, role: 'option', tabIndex: -1 }));
    list.replaceChildren(...options);
    list.hidden = options.length === 0;
    list.ariaBusy = 'false';
    message.textContent = spoken.textContent = text;
    message.hidden = !text;
    toggle(form.contains(document.activeElement));
  }

  function close() {
    latest++;
    list.ariaBusy = 'false';
    toggle(false);
  }

  async function update() {
    const typed = input.value;
    if (!typed.trim()) return close();
    const turn = ++latest;
    list.ariaBusy = 'true';
    activate(-1);
    try {
      await withIndex(async (index) => {
        const answer = await search(index, typed);
        if (turn !== latest) return;
        const hits = await loadHits(answer, answer.ids.slice(0, PAGE));
        if (turn !== latest) return;
        if (hits.length === 0) return show(nothingFound(answer.query), []);
        const count = counted(answer.ids.length);
        const { corrected, within, query } = answer;
        show(corrected || within ? `Showing results for “${query.text}”${within ? ` in ${within}` : ''}.` : '', [
          ...hits.slice(0, SHOWN).map((hit) => element('a', { className: 'hit', href: targetOf(hit) }, ...drawHit(hit, answer, false))),
          element('a', { className: 'search-all', href: `${form.action}?${new URLSearchParams({ q: typed })}` }, `See ${count}`, element('kbd', { ariaHidden: 'true' }, 'Enter')),
        ]);
        spoken.prepend(`${tally(answer, answer.ids)}. `);
      });
    } catch {
      if (turn === latest) show(FAILED, [element('span', { className: 'search-all', onclick: refresh }, 'Retry')]);
    }
  }

  function refresh() {
    pending = update();
  }

  // Keys that come before the answer wait for it, so that a quick hand gets the same hit as a slow one.
  let moving = false;
  input.addEventListener('keydown', async (event) => {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      if (popup.hidden && list.ariaBusy !== 'true') refresh();
      moving = true;
      await pending;
      moving = false;
      const places = list.children.length + 1;
      if (!popup.hidden) activate(((active + 1 + step + places) % places) - 1);
    } else if (event.key === 'Enter' && (active >= 0 || moving)) {
      event.preventDefault();
      await pending;
      const option = list.children[active];
      if (option instanceof HTMLElement) option.click();
      else form.requestSubmit();
    } else if (event.key === 'Escape' && !popup.hidden) {
      event.preventDefault(); // or the browser would clear the input too
      close();
    }
  });
  input.addEventListener('input', refresh);
  input.addEventListener('focus', refresh);
  input.addEventListener('blur', close);
  popup.addEventListener('mousedown', (event) => event.preventDefault()); // the input keeps the focus
  list.addEventListener('click', (event) => {
    if (event.target instanceof Element && event.target.closest('a') && !event.ctrlKey && !event.metaKey) close();
  });

  openIndex().catch(() => {}); // a head start; the first query reports a failure
  refresh();
}
