// Loads what the build prepared for the upgrade page, and selects from it.
// No rule is here: each record says in which upgrades, and which part, it belongs.

/**
 * @typedef {{key: string, title: string, hint: string, perLine: boolean, folded: boolean,
 *   task: boolean, tone: string, one: string, many: string}} Part
 * @typedef {{name: string, key?: string, line: number, pre?: boolean}} End A version. Ends are oldest first.
 * @typedef {{stamp: string, heading: string, ends: End[], lines: {name: string, file: string}[],
 *   parts: Part[], groups: string[][], kinds: string[][], from: number, to: number, modules: boolean}} Index
 */

/**
 * @typedef {object} Item One entry of a report.
 * @property {number} order Its place among the items of its line.
 * @property {number[][]} when Each is a part, then the half-open ranges of the start and of the target.
 * @property {string} html One list item, made and escaped by the build.
 * @property {string} text Its line in a checklist.
 * @property {number} [later] For a lost fix, the end that lists it again.
 * @property {boolean} [note]
 * @property {string} [groups] Separated by spaces, as the kinds are.
 * @property {string} [kinds]
 */

/**
 * @typedef {{name: string, url: string, text: string}} Module
 * @typedef {{module: number, version: string, markdown?: string, start: number, end: number}} Pin
 *   The version of a module in a range of ends.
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
   * Returns the items of a file, which is fetched once unless that fails.
   * @param {string} name
   */
  #items(name) {
    let items = this.#files.get(name);
    if (!items) {
      items = fetchJSON(`${this.folder}${encodeURIComponent(name)}.json`, 'no-cache').then((file) => {
        if (file.stamp !== this.index.stamp) throw new OutdatedError();
        return file.items;
      });
      items.catch(() => this.#files.delete(name));
      this.#files.set(name, items);
    }
    return items;
  }

  /**
   * Returns a line's items in order, with those for its pre-releases if the target is one.
   * @param {number} line
   * @param {End} target
   */
  async #line(line, target) {
    const { file } = this.index.lines[line];
    const names = target.pre && target.line === line ? [file, `${file}-pre`] : [file];
    const lists = /** @type {Item[][]} */ (await Promise.all(names.map((name) => this.#items(name))));
    return lists.flat().sort((a, b) => a.order - b.order);
  }

  /**
   * Returns the modules whose versions differ between two ends.
   * @param {number} from
   * @param {number} to
   * @returns {Promise<Move[]>}
   */
  async #moves(from, to) {
    const { ends, lines } = this.index;
    if (!this.index.modules) return [];
    /** @param {number} end */
    const pinsAt = async (end) => {
      const pins = /** @type {Pin[]} */ (await this.#items(`${lines[ends[end].line].file}-pins`));
      return new Map(pins.filter((pin) => pin.start <= end && end < pin.end).map((pin) => [pin.module, pin]));
    };
    const [modules, before, after] = await Promise.all([this.#items('modules'), pinsAt(from), pinsAt(to)]);
    return /** @type {Module[]} */ (modules)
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
    const [moves, lists] = await Promise.all([this.#moves(from, to), Promise.all(span.map((_, i) => this.#line(first + i, ends[to])))]);

    /** @type {Section[]} */
    const whole = parts.map((part) => ({ part, items: [], moves: [] }));
    const steps = span.flatMap((line, i) => {
      const own = whole.map((section) => (section.part.perLine ? { ...section, line, items: [] } : section));
      for (const item of lists[i]) {
        const found = item.when.find((w) => w[1] <= from && from < w[2] && w[3] <= to && to < w[4]);
        if (found) own[found[0]].items.push(item);
      }
      return own.filter((section) => section.part.perLine);
    });
    whole[whole.length - 1].moves = moves;
    for (const section of whole) {
      const last = section.items.reduce((most, item) => Math.max(most, item.later ?? 0), 0);
      if (last) section.keepsAll = ends[last].name;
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
  const suffix = match[2];
  const key = `v${numbers.slice(0, numbers[3] ? 4 : 3).join('.')}${/^[^+]/.test(suffix) ? '-' : ''}${suffix}`;
  return { numbers, suffix, key };
}

/**
 * Finds a version in any spelling. If it is not known, `at` is -1 and `nearest` has its neighbours.
 * @param {Index} index
 * @param {string} typed
 * @returns {{at: number, nearest: number[]}}
 */
export function find(index, typed) {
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
