// Names a page's folds, so that state.js can keep them, and opens those around an anchor.
// A fold with the attribute data-menu is a passing thing, and is not kept.

/** The parameters that list the folds which the reader opened and closed. */
export const FOLDS = ['open', 'shut'];

/** Of each list, an address holds only the last so many, since hosts refuse a very long one. */
const MAX_LISTED = 40;

/**
 * Returns each fold under its id, or else the nearest id around it and, from the second there, its number.
 * @returns {[string, HTMLDetailsElement][]}
 */
function namedFolds() {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return [...document.querySelectorAll('details')].filter((fold) => !('menu' in fold.dataset)).map((fold) => {
    const id = fold.closest('[id]')?.id.replaceAll(',', ';') ?? '';
    const count = (counts.get(id) ?? 0) + 1;
    counts.set(id, count);
    return [count > 1 ? `${id}*${count}` : id, fold];
  });
}

/** @param {URLSearchParams} parameters */
const listed = (parameters) => FOLDS.map((name) => parameters.get(name)?.split(',') ?? []);

/** Returns the names of the folds that are open. */
export const openFolds = () => namedFolds().filter(([, fold]) => fold.open).map(([name]) => name);

/**
 * Returns the parameters that say that a fold, as yet unchanged, was clicked.
 * @param {URLSearchParams} parameters
 * @param {HTMLDetailsElement} fold
 * @returns {Record<string, string>}
 */
export function foldChanges(parameters, fold) {
  const name = namedFolds().find(([, other]) => other === fold)?.[0];
  if (!name) return {};
  const [open, shut] = listed(parameters).map((names) => new Set(names));
  const [from, to] = fold.open ? [open, shut] : [shut, open];
  if (!from.delete(name)) to.add(name);
  return { open: [...open].slice(-MAX_LISTED).join(), shut: [...shut].slice(-MAX_LISTED).join() };
}

/**
 * Opens and closes folds, level by level, since filling one may bring more.
 * @param {URLSearchParams} parameters
 * @param {string[] | undefined} exactly All that are to be open, if that is known.
 * @param {(fold: HTMLDetailsElement) => unknown} fill
 */
export async function applyFolds(parameters, exactly, fill) {
  const [open, shut] = listed(parameters);
  const opened = new Set(exactly ?? open);
  for (const done = new Set(); ;) {
    const level = namedFolds().filter(([, fold]) => !done.has(fold));
    if (level.length === 0) return;
    await Promise.all(level.map(([name, fold]) => {
      done.add(fold);
      fold.open = opened.has(name) || (fold.open && !exactly && !shut.includes(name));
      return fold.open && fill(fold);
    }));
  }
}

/** @returns {HTMLElement | null} The element that the address's anchor names. */
export function anchorTarget() {
  const id = location.hash.slice(1);
  try {
    return document.getElementById(decodeURIComponent(id));
  } catch {
    return document.getElementById(id);
  }
}

/** Opens every fold around the anchor's target and scrolls to it. The Tab key goes on from there. */
export function reveal() {
  const target = anchorTarget();
  if (!target) return;
  for (let fold = target.closest('details'); fold; fold = fold.parentElement?.closest('details') ?? null) fold.open = true;
  target.querySelector(':scope > .no-text')?.setAttribute('open', '');
  target.scrollIntoView();
  if (target.tabIndex < 0 && !target.hasAttribute('tabindex')) {
    target.tabIndex = -1;
    target.addEventListener('blur', () => target.removeAttribute('tabindex'), { once: true });
  }
  target.focus({ preventScroll: true });
}
