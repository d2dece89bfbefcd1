// The check of a reader's own files: hands them to a worker, and shows its answer for the upgrade in view.

import { copy } from './main.js';
import { checklist, verdict } from './upgrade-findings-text.js';
import { belowFindings, findingElement } from './upgrade-findings.js';
import { PASTED, refusal, takeFiles } from './upgrade-input.js';
import { el, number } from './upgrade-view.js';

/** @import { Result } from './upgrade-check/check.js' */
/** @import { Input } from './upgrade-check/read.js' */
/** @import { Answer, Question } from './upgrade-check/worker.js' */
/** @typedef {{stamp: string, from: number, to: number, title: string, assumed: string[]}} Range */

/** The page adds this many findings, and then lets the reader in. */
const SLICE = 200;
const MAX_SHOWN = 10_000;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const findings = byId('findings');
const whole = /** @type {HTMLDetailsElement} */ (byId('upgrade--whole'));
const folder = byId('upgrade--app').dataset.folder ?? '';
const root = folder.replace(/\/upgrade\/data\/$/, '');

/** @type {Range | 'loading' | 'none'} */
let range = 'loading';
/** @type {Promise<Input[] | null>} */
let inputs = Promise.resolve(null);
/** @type {Input[] | undefined} Those that the worker has read. */
let sent;
/** @type {Worker | undefined} */
let worker;
/** @type {Promise<unknown>} The worker gets one question at a time. */
let asked = Promise.resolve();
/** Counts the changes, so that an old answer is never shown. */
let turn = 0;

/**
 * @param {Range} ends
 * @param {Input[]} files
 * @returns {Promise<Answer>}
 */
async function ask(ends, files) {
  const mine = (worker ??= new Worker(new URL('upgrade-check/worker.js', import.meta.url), { type: 'module' }));
  /** @type {Question} */
  const question = { ...ends, url: `${folder}rules.json`, files: files === sent ? undefined : files };
  /** @type {Answer} */
  const answer = await new Promise((done) => {
    [mine.onmessage, mine.onerror, sent] = [({ data }) => done(data), () => done('failed'), files];
    mine.postMessage(question);
  });
  if (typeof answer === 'string') {
    mine.terminate();
    [worker, sent] = [undefined, undefined];
  }
  return answer;
}

/**
 * Replaces all that is shown with a message, or with nothing.
 * @param {string} tone
 * @param {...(Node | string)} message
 */
function say(tone, ...message) {
  byId('own--verdict').className = `own-verdict ${message.length ? `callout ${tone}` : ''}`;
  byId('own--verdict').replaceChildren(...message);
  byId('own--copy').hidden = true;
  findings.replaceChildren();
  byId('own--more').replaceChildren();
}

/** @param {boolean} folded The report steps back behind the findings, one click away. */
function foldReport(folded) {
  if (whole.firstElementChild?.hasAttribute('hidden') === folded) whole.open = !folded;
  whole.firstElementChild?.toggleAttribute('hidden', !folded);
}

/**
 * @param {Result} result
 * @param {Range} upgrade
 * @param {number} mine
 */
async function present(result, upgrade, mine) {
  const { tone, headline, detail } = verdict(result);
  say(tone, el('strong', {}, headline), ['', detail, ...upgrade.assumed].join(' '));
  byId('own--more').replaceChildren(...belowFindings(result, root));
  byId('own--copy').hidden = false;
  byId('own--copy').onclick = () => copy(checklist(result, upgrade, location.origin + root), 'Findings');
  if (result.findings.length > MAX_SHOWN) {
    byId('own--more').prepend(el('p', { class: 'callout' }, `These are the first ${number(MAX_SHOWN)} of ${number(result.findings.length)}. “Copy findings” has them all.`));
  }
  foldReport(true);
  const shown = /** @type {HTMLTextAreaElement} */ (byId('files')).value ? PASTED : '';
  for (let i = 0; i < Math.min(result.findings.length, MAX_SHOWN) && mine === turn; i += SLICE) {
    findings.append(el('ul', { class: 'notes' }, ...result.findings.slice(i, i + SLICE).map((_, j) => findingElement(result.findings, i + j, root, shown))));
    await new Promise((done) => setTimeout(done));
  }
}

/** @param {number} mine */
async function check(mine) {
  const files = await inputs;
  if (mine !== turn) return;
  if (!files || range === 'none' || refusal(files)) {
    say('amber', ...(files ? [refusal(files) || 'Your files are not checked until there is an upgrade to show below.'] : []));
    foldReport(false);
    return;
  }
  if (!byId('own--verdict').hasChildNodes()) say('', 'Checking…');
  await asked;
  if (mine !== turn || typeof range === 'string') return;
  const upgrade = range;
  const answer = await (asked = ask(upgrade, files));
  if (mine !== turn) return;
  if (typeof answer !== 'string') {
    await present(answer, upgrade, mine);
    return;
  }
  const retry = el('button', { type: 'button' }, 'Try again');
  retry.addEventListener('click', update);
  if (answer === 'failed') say('red', 'Your files were not checked, since the rules could not be loaded. ', retry);
  else say('red', 'Your files were not checked, since the site has been updated. Reload the page.');
}

async function update() {
  const mine = ++turn;
  findings.setAttribute('aria-busy', 'true');
  await check(mine);
  if (mine === turn && (range !== 'loading' || !(await inputs))) findings.setAttribute('aria-busy', 'false');
}

/** @param {typeof range} next The upgrade in view, or why there is none. */
export function setRange(next) {
  if (!findings || JSON.stringify(next) === JSON.stringify(range)) return;
  range = next;
  update();
}

if (findings) {
  takeFiles(byId('own'), (next) => {
    inputs = next;
    update();
  });
}
