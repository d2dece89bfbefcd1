// Finds what files use.

import { decode, tidy } from './decode.js';
import { documents, readDocument } from './document.js';

/** @import { Rules } from './rules.js' */
/**
 * @typedef {{name: string, content?: Blob | string, why?: string}} Input A file or, with why, one that cannot be read.
 * @typedef {{line: number, folded: boolean}} Origin Where a text starts. If it is folded, its line ends are not the file's.
 * @typedef {{text: string, at: Origin}} Word
 * @typedef {{file: string, line: number, key: string, value: string, name: string}} Use
 * @typedef {{file: string, line: number, why: string}} Unread
 * @typedef {{files: number, objects: number, commands: number, gateLists: number, queries: number, unknown: Map<string, number>}} Tally
 * @typedef {{uses: Use[], unread: Unread[], checked: Tally, sorts: Set<string>, patches: Set<string>}} Usage
 */

const IS_UNKNOWN = 'no object, query or command line that the site knows is in it';
const MAX_EMBEDDING = 4;
const MAX_SEARCH = 200;
export const LONG_LINE = 4096;

/** Reads the documents of one file. */
export class Reader {
  depth = 0;
  /** Whether it is in a patch. */
  patch = false;
  /** Whether it is in a decoded text, whose words are not in the file. */
  coded = false;
  /** The steps left for the document, which aliases could otherwise multiply. */
  budget = 0;
  /** Whether the document had anything to check or to list. */
  found = false;
  /** @type {Set<string>} */
  #seen = new Set();
  /** @type {string[] | undefined} */
  #lines;

  /**
   * @param {Rules} rules
   * @param {Usage} usage
   * @param {string} file
   * @param {string} text
   */
  constructor(rules, usage, file, text) {
    this.rules = rules;
    this.usage = usage;
    this.file = file;
    this.text = text;
  }

  read() {
    this.count('files');
    for (const d of documents(this.file, this.text, { line: 1, folded: false })) {
      [this.budget, this.found, this.depth, this.patch, this.coded] = [10_000 + 50 * d.text.length, false, 0, false, false];
      try {
        readDocument(this, d);
      } catch (error) {
        if (!(error instanceof Error) || !/RangeError|InternalError/.test(error.name)) throw error;
        this.skip(d.at, 'it is too deeply nested for the browser');
      }
      if (this.budget < 0) this.skip(d.at, 'its aliases repeat too much');
      else if (!this.found && !(d.form === 'script' && d.sure)) {
        this.skip(d.at, IS_UNKNOWN);
      }
    }
  }

  /** @param {'files' | 'objects' | 'commands' | 'gateLists' | 'queries'} what */
  count(what) {
    this.usage.checked[what]++;
    this.found = true;
  }

  /** @param {string} kind */
  countUnknown(kind) {
    const { unknown } = this.usage.checked;
    unknown.set(kind, (unknown.get(kind) ?? 0) + 1);
    this.found = true;
  }

  /** @param {number} steps */
  spend(steps) {
    return (this.budget -= steps) >= 0;
  }

  /**
   * Lists something as not checked.
   * @param {Origin} at
   * @param {string} why
   */
  skip(at, why) {
    this.usage.unread.push({ file: this.file, line: at.line, why });
    this.found = true;
  }

  /**
   * Records a use, if anything is known of its key.
   * @param {string} key
   * @param {Origin} at
   * @param {string} token How the file spells it.
   */
  use(key, at, token, value = '', name = '') {
    if (!this.rules.rules.has(key)) return;
    const id = `${at.line} ${key} ${name} ${value}`;
    if (this.#seen.has(id)) return;
    this.#seen.add(id);
    this.usage.uses.push({ file: this.file, line: at.folded && !this.coded ? this.#find(at.line, token) : at.line, key, value, name });
  }

  /**
   * @param {number} start
   * @param {string} token
   */
  #find(start, token) {
    const lines = (this.#lines ??= this.text.split('\n'));
    for (let n = start; n <= Math.min(lines.length, start + MAX_SEARCH) && lines[n - 1].length < LONG_LINE; n++) {
      if (lines[n - 1].includes(token)) return n;
    }
    return start;
  }

  /**
   * Reads a text that stands inside another.
   * @param {Origin} at
   * @param {() => void} read
   */
  nested(at, read) {
    if (this.depth === MAX_EMBEDDING) {
      this.skip(at, 'it is nested in too many other texts');
      return;
    }
    this.depth++;
    read();
    this.depth--;
  }
}

/**
 * @param {Rules} rules
 * @param {Input[]} files
 */
export async function read(rules, files) {
  /** @type {Usage} */
  const usage = { uses: [], unread: [], checked: { files: 0, objects: 0, commands: 0, gateLists: 0, queries: 0, unknown: new Map() }, sorts: new Set(), patches: new Set() };
  const texts = files.map(({ content }) => (content instanceof Blob ? decode(content).catch(() => undefined) : { text: content, doubt: undefined }));
  for (const [i, { name, why }] of files.entries()) {
    const { text, doubt } = (await texts[i]) ?? {};
    if (text === undefined) usage.unread.push({ file: name, line: 0, why: why ?? 'the browser could not open it' });
    else if (text.includes('\0')) usage.unread.push({ file: name, line: 1, why: 'it is binary, or in an encoding that only the command reads' });
    else {
      if (doubt) usage.unread.push({ file: name, ...doubt });
      new Reader(rules, usage, name, tidy(text)).read();
    }
  }
  if (!usage.sorts.size && !usage.unread.length) { // a check of nothing must not look like one that passed
    usage.unread = files.map(({ name }) => ({ file: name, line: 0, why: IS_UNKNOWN }));
  }
  // A patch leaves out what it does not change.
  usage.uses = usage.uses.filter(({ key, file }) => !key.startsWith('lacks ') || !usage.patches.has(file));
  return usage;
}
