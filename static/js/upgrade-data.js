// Loads what the build prepared for the upgrade page, and selects from it.
// No rule is here: each record says in which upgrades, and which part, it belongs.

/**
 * @typedef {{key: string, title: string, hint: string, perLine: boolean, folded: boolean,
 *   task: boolean, about: boolean, tone: string, one: string, many: string}} Part
 * @typedef {{name: string, key?: string, label?: string, line: number, pre?: boolean}} End A version. Ends are oldest first.
 * @typedef {{stamp: string, heading: string, ends: End[], lines: {name: string, file: string}[],
 *   parts: Part[], groups: string[][], kinds: string[][], from: number, to: number, modules: boolean}} Index
 */

/**
 * @typedef {object} Item One entry of a report.
 * @property {string} html One list item, made and escaped by the build.
 * @property {string} text Its line in a checklist.
 * @property {number} later For a lost fix, the end that lists it again; otherwise 0.
 * @property {boolean} note
 * @property {string} groups Separated by spaces, as the kinds are.
 * @property {string} kinds
 */

/**
 * @typedef {object} LineFile The items of one line, as columns. Texts are indexes of its pieces.
 * @property {string[]} pieces In these, U+0000 stands for the item's PR number.
 * @property {number[][]} when Five at a time: a part, then the half-open ranges of the start and of the target.
 * @property {number[][]} html
 * @property {number[][]} text
 * @property {number[]} pr It is -1 for what is no note.
 * @property {number[]} groups
 * @property {number[]} kinds
 * @property {number[]} later
 * @property {number[][]} pins Each is a module, its version as text and as Markdown, and a half-open range of ends.
 */

/**
 * @typedef {{name: string, url: string, text: string}} Module
 * @typedef {{version: string, markdown: string}} Pin The version of a module.
 * @typedef {{module: Module, from?: Pin, to?: Pin}} Move
 * @typedef {{part: Part, line?: {name: string, file: string}, items: Item[], moves: Move[], keepsAll?: string}} Section
 */

/** The site was rebuilt while the page was open. */
export class OutdatedError extends Error {}

/**
 * @param {string} url
 * @param {RequestCache} cache
 */
async function fetchJSON(url, cache) {
  const response = await fetch(url, { cache });
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response.json();
}

/** @type {WeakMap<number[], Item>} By their windows, so that an item stays the same object. */
const unpacked = new WeakMap();

/**
 * @param {LineFile} file
 * @param {number} i
 * @returns {Item}
 */
function itemAt(file, i) {
  const { pieces } = file;
  /** @param {number[]} list */
  const join = (list) => list.map((at) => pieces[at]).join('').replaceAll('\0', String(file.pr[i]));
  const item = unpacked.get(file.when[i]) ?? { html: join(file.html[i]), text: join(file.text[i]),
    later: file.later[i], note: file.pr[i] >= 0, groups: pieces[file.groups[i]], kinds: pieces[file.kinds[i]] };
  unpacked.set(file.when[i], item);
  return item;
}

/**
 * Returns the part in which an upgrade has an item, or -1.
 * @param {number[]} when
 * @param {number} from
 * @param {number} to
 */
function partOf(when, from, to) {
  for (let i = 0; i < when.length; i += 5) {
    if (when[i + 1] <= from && from < when[i + 2] && when[i + 3] <= to && to < when[i + 4]) return when[i];
  }
  return -1;
}

/** The prepared data of a site. */
export class Data {
  /** @type {Map<string, Promise<unknown>>} */
  #files = new Map();

  /**
   * @param {string} folder
   * @param {Index} index
   */
  constructor(folder, index) {
    this.folder = folder;
    this.index = index;
  }

  /** @param {string} folder */
  static async load(folder) {
    return new Data(folder, await fetchJSON(`${folder}index.json`, 'no-cache'));
  }

  /**
   * Returns a file, which is fetched once unless that fails.
   * @param {string} name
   */
  #file(name) {
    let content = this.#files.get(name);
    if (!content) {
      content = fetchJSON(`${this.folder}${encodeURIComponent(name)}.json`, 'no-cache').then((file) => {
        if (file.stamp !== this.index.stamp) throw new OutdatedError();
        return file;
      });
      content.catch(() => this.#files.delete(name));
      this.#files.set(name, content);
    }
    return content;
  }

  /** @param {number} line */
  #line(line) {
    return /** @type {Promise<LineFile>} */ (this.#file(this.index.lines[line].file));
  }

  /**
   * Returns the modules whose versions differ between two ends.
   * @param {number} from
   * @param {number} to
   * @returns {Promise<Move[]>}
   */
  async #moves(from, to) {
    const { ends } = this.index;
    if (!this.index.modules) return [];
    /** @param {number} end */
    const pinsAt = async (end) => {
      const { pins, pieces } = await this.#line(ends[end].line);
      return new Map(pins.filter(([, , , start, past]) => start <= end && end < past)
        .map(([module, version, markdown]) => [module, { version: pieces[version], markdown: pieces[markdown] }]));
    };
    const [file, before, after] = await Promise.all([this.#file('modules'), pinsAt(from), pinsAt(to)]);
    return /** @type {{modules: Module[]}} */ (file).modules
      .map((module, i) => ({ module, from: before.get(i), to: after.get(i) }))
      .filter((move) => move.from?.version !== move.to?.version);
  }

  /**
   * Returns the sections of the report from one end to a later one.
   * @param {number} from
   * @param {number} to
   * @returns {Promise<Section[]>}
   */
  async report(from, to) {
    const { ends, lines, parts } = this.index;
    const first = ends[from].line;
    const span = lines.slice(first, ends[to].line + 1);
    const [moves, files] = await Promise.all([this.#moves(from, to), Promise.all(span.map((_, i) => this.#line(first + i)))]);

    /** @type {Section[]} */
    const whole = parts.map((part) => ({ part, items: [], moves: [] }));
    const steps = span.flatMap((line, i) => {
      const own = whole.map((section) => (section.part.perLine ? { ...section, line, items: [] } : section));
      files[i].when.forEach((when, at) => own[partOf(when, from, to)]?.items.push(itemAt(files[i], at)));
      return own.filter((section) => section.part.perLine);
    });
    whole[whole.length - 1].moves = moves;
    for (const section of whole) {
      const last = section.items.reduce((most, item) => Math.max(most, item.later), 0);
      if (last) section.keepsAll = ends[last].label ?? ends[last].name;
    }
    const firstStep = parts.findIndex((part) => part.perLine);
    return [...whole.slice(0, firstStep), ...steps, ...whole.slice(firstStep)].filter(size);
  }
}

/** @param {Section} section */
export function size(section) {
  return section.items.length + section.moves.length;
}

/**
 * Splits a version into its numbers and its suffix.
 * @param {string} name
 */
function parse(name) {
  const match = /^v?(\d{4}(?:-\d+){1,3}|\d+(?:\.\d+){0,3})[-._]*([a-z0-9.+_-]*)$/.exec(name);
  if (!match) return null;
  const numbers = [...match[1].split(/[.-]/).map(Number), 0, 0, 0].slice(0, 4);
  // Package version spells its keys alike.
  const suffix = match[2].replace(/^(final|ga|release|stable)(?=\+|$)/, '')
    .replace(/^[ab](?=\d+(\+|$))/, (letter) => (letter === 'a' ? 'alpha' : 'beta')).replace(/^(alpha|beta|rc)[-._]*(?=\d)/, '$1.');
  const isPatchLetter = /^[v\d.]*\dz?[a-z](\+|$)/.test(name);
  const key = `v${numbers.slice(0, numbers[3] ? 4 : 3).join('.')}${/^[^+]/.test(suffix) && !isPatchLetter ? '-' : ''}${suffix}`;
  return { numbers, suffix, key };
}

/**
 * Finds a version in any spelling. If it is not known, `at` is -1 and `nearest` has its neighbours.
 * @param {Index} index
 * @param {string} typed
 * @returns {{at: number, nearest: number[]}}
 */
function findExactly(index, typed) {
  const name = typed.trim().toLowerCase();
  const wanted = parse(name);
  const at = index.ends.findIndex((end) => (end.key ?? end.name) === (wanted?.key ?? name));
  if (at >= 0 || name === 'latest') return { at: at >= 0 ? at : index.to, nearest: [] };
  if (!wanted) return { at, nearest: [index.to] };

  const order = new Intl.Collator('en', { numeric: true });
  let next = index.ends.findIndex((end) => {
    const known = parse(end.key ?? end.name);
    if (!known) return true;
    const difference = known.numbers.map((n, i) => n - wanted.numbers[i]).find(Boolean);
    if (difference) return difference > 0;
    return wanted.suffix !== '' && (!end.pre || order.compare(known.suffix, wanted.suffix) > 0);
  });
  if (next < 0) next = index.ends.length;
  return { at, nearest: [next - 1, next].filter((i) => index.ends[i]) };
}

/** The project's own version, and then what a vendor adds. internal/site/upgrade/find.go has its twin. */
const VENDOR = /^v?(\d+(?:\.\d+){1,3}(?:[-.]?(?:alpha|beta|rc|pre|dev|a|b)[-.]?\d+\b|-(?:alpha|beta|rc|pre|dev)\b)?)([-+_~][\w.+~-]{1,64})?$/i;

/**
 * Is findExactly that also takes a vendor's version, and a patch newer than all known ones of its line.
 * @param {Index} index
 * @param {string} typed
 * @returns {{at: number, nearest: number[], assumed: string[]}} With a sentence for each thing that it assumes.
 */
export function find(index, typed) {
  const exact = { ...findExactly(index, typed), assumed: [] };
  const [name, own, vendor] = VENDOR.exec(typed.trim()) ?? [];
  if (exact.at >= 0 || !own) return exact;
  const assumed = vendor ? [`${name} is taken to be a vendor's build of v${own}; what the vendor changed is not known.`] : [];
  const { at, nearest: [before] } = findExactly(index, own);
  if (at >= 0) return { at, nearest: [], assumed };

  const last = index.ends[before];
  const [wanted, known] = [parse(own.toLowerCase()), parse(last.key ?? last.name)];
  if (!wanted || !known || wanted.suffix || last.pre || index.ends[before + 1]?.line === last.line) return exact;
  if (wanted.numbers.findIndex((n, i) => n !== known.numbers[i]) < 2 || wanted.numbers[2] < known.numbers[2]) return exact;
  assumed.push(`v${own} is newer than the last known patch of its line, so ${last.name} stands in for it; what the patches after that changed is not known.`);
  return { at: before, nearest: [], assumed };
}
