// Takes a reader's files, pasted, dropped or chosen, and refuses too many before it reads any.

import { IS_FOREIGN, isPassedFolder, sort } from './upgrade-check/files.js';
import { MAX_BYTES, MAX_FILES } from './upgrade-check/rules.js';
import { counted } from './upgrade-findings-text.js';

/** @import { Input } from './upgrade-check/read.js' */

/** The page would stall on laying out a longer text, so that is held and not shown. */
const MAX_SHOWN = 300_000;
export const PASTED = 'pasted text';

/**
 * Returns a file of a folder as an input, or nothing if it is passed over.
 * @param {string} path
 * @param {File | undefined} content
 * @returns {Input[]}
 */
function inFolder(path, content) {
  const names = path.split('/');
  const kind = sort(names.at(-1) ?? '');
  if (kind === 'prose' || names.slice(1, -1).some(isPassedFolder)) return [];
  return [kind === 'foreign' ? { name: path, why: IS_FOREIGN } : { name: path, content }];
}

/**
 * Lists a dropped folder, and stops once there are too many files.
 * @param {FileSystemDirectoryEntry} folder
 * @param {Input[]} inputs
 */
async function list(folder, inputs) {
  const reader = folder.createReader();
  while (inputs.length <= MAX_FILES) {
    /** @type {FileSystemEntry[] | void} */
    const entries = await new Promise((done) => reader.readEntries(done, () => done(undefined)));
    if (!entries) inputs.push({ name: folder.fullPath.slice(1) });
    if (!entries?.length) return;
    await Promise.all(entries.map(async (entry) => {
      if (!entry.isDirectory) {
        const file = await new Promise((done) => /** @type {FileSystemFileEntry} */ (entry).file(done, () => done(undefined)));
        inputs.push(...inFolder(entry.fullPath.slice(1), file));
      } else if (!isPassedFolder(entry.name)) await list(/** @type {FileSystemDirectoryEntry} */ (entry), inputs);
    }));
  }
}

/** @param {DataTransfer} transfer */
async function dropped(transfer) {
  // A transfer is emptied at the first await.
  const items = [...transfer.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  /** @type {Input[]} */
  const inputs = [];
  for (const { entry, file } of items) {
    if (entry?.isDirectory) await list(/** @type {FileSystemDirectoryEntry} */ (entry), inputs);
    else if (file) inputs.push({ name: file.name, content: file });
  }
  return inputs;
}

/**
 * Returns why some inputs are refused, or "".
 * @param {Input[]} inputs
 */
export function refusal(inputs) {
  const size = inputs.reduce((sum, { content }) => sum + (typeof content === 'string' ? content.length : (content?.size ?? 0)), 0);
  if (inputs.length > MAX_FILES) return `There are more than ${counted(MAX_FILES, 'file')}. Check them in parts.`;
  return size > MAX_BYTES ? `The files come to more than ${MAX_BYTES >> 20} MB. Check them in parts.` : '';
}

/**
 * Ties the controls of the section to a function, which gets all the inputs at each change, or null for none.
 * @param {HTMLElement} section
 * @param {(inputs: Promise<Input[] | null>) => void} changed
 */
export function takeFiles(section, changed) {
  /** @param {string} selector */
  const part = (selector) => /** @type {HTMLInputElement} */ (section.querySelector(selector));
  const box = part('#files');
  let text = '';
  /** @type {Promise<Input[]> | undefined} */
  let files;

  async function inputs() {
    const [pasted, held] = [text.trim() ? [{ name: PASTED, content: text }] : [], await files];
    part('#own--held').textContent = [text.length > MAX_SHOWN && `A pasted text of ${counted(text.length, 'character')}`,
      held && counted(held.length, 'file')].filter(Boolean).join(' and ');
    part('#own--clear').hidden = !text && !held;
    return held || pasted.length ? [...pasted, ...(held ?? [])] : null;
  }
  /** @param {string} value */
  function setText(value) {
    text = value;
    if (text.length > MAX_SHOWN) box.value = '';
    changed(inputs());
  }
  /** @param {Input[] | Promise<Input[]>} given */
  function setFiles(given) {
    files = Promise.resolve(given);
    changed(inputs());
  }

  box.addEventListener('input', () => setText(box.value));
  box.addEventListener('paste', (event) => {
    const pasted = event.clipboardData?.getData('text/plain') ?? '';
    if (pasted.length <= MAX_SHOWN) return;
    event.preventDefault();
    setText(box.value.slice(0, box.selectionStart ?? 0) + pasted + box.value.slice(box.selectionEnd ?? 0));
  });
  for (const picker of [part('#own--files'), part('#own--folder')]) {
    picker.addEventListener('change', () => {
      setFiles([...(picker.files ?? [])].flatMap((file) => (file.webkitRelativePath ? inFolder(file.webkitRelativePath, file) : { name: file.name, content: file })));
      picker.value = ''; // so that the same files can be chosen again, once mended
    });
  }
  part('#own--clear').addEventListener('click', () => {
    [files, box.value] = [undefined, ''];
    setText('');
    box.focus();
  });

  section.addEventListener('click', ({ target }) => {
    const line = Number(target instanceof HTMLElement && target.dataset.line);
    if (!line) return;
    const lines = box.value.split('\n', line);
    const end = lines.join('\n').length;
    box.setSelectionRange(end - lines[lines.length - 1].length, end);
    box.focus();
    box.scrollTo(0, (line - 3) * parseFloat(getComputedStyle(box).lineHeight));
  });

  // All of the page takes a drop, since the browser would leave it to show a file that missed.
  for (const type of /** @type {const} */ (['dragover', 'dragleave', 'drop'])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      section.classList.toggle('dropping', type === 'dragover');
      if (type === 'drop') setFiles(dropped(event.dataTransfer));
    });
  }

  // The browser may have put back the text, or the reader have been quicker than this script.
  const catchUp = () => box.value && box.value !== text && setText(box.value);
  addEventListener('pageshow', catchUp);
  box.addEventListener('change', catchUp);
  catchUp();
}
