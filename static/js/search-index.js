// Loads and decodes the files of the index. Package internal/site/search writes them.

import { cut } from './search-text.js';

const FORMAT = 2;
const HASH_LENGTH = 8;
const PATIENCE_MS = 30_000;

/**
 * @typedef {object} Class The records of one value of the type filter; see classInfo in record.go.
 * @property {string} id
 * @property {string} label
 * @property {number} count With the numbers that no record has.
 * @property {string} [tone]
 * @property {boolean} [code]
 * @property {number} [interest]
 * @property {string} [one]
 * @property {string} [prefix]
 * @property {number} [numbers]
 * @property {string[]} [addresses]
 *
 * @typedef {object} Manifest
 * @property {number} format
 * @property {Record<string, string>} hashes For each sort of file, those of its files run together.
 * @property {Class[]} classes
 * @property {string[]} terms Where each term file starts.
 * @property {number[]} records How many records each record file has.
 * @property {number[]} positions How many term files each file of positions covers.
 * @property {number[]} spelling The lengths of word that have a spelling file.
 * @property {boolean} prPages
 * @property {string} repo The name of the repository, in lower case, or nothing.
 *
 * @typedef {object} Term
 * @property {string} text
 * @property {string} postings Encoded; see eachPosting.
 * @property {number} file
 * @property {number} slot
 *
 * @typedef {object} Row What a hit shows of a record.
 * @property {string} title
 * @property {string} url From the site's root; empty for a text of releases.
 * @property {string} detail
 * @property {{release: string, anchor: string}[]} places
 * @property {string} text
 * @property {import('./search-text.js').Part[]} parts Those of its text.
 */

/**
 * Decodes numbers: five bits to a character, from "]" while more follow and from "0" for the last.
 * @param {string} text
 */
export function numbers(text) {
  const list = [];
  for (let i = 0, value = 0, scale = 1; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code >= 93) {
      value += (code - 93) * scale;
      scale *= 32;
    } else {
      list.push(value + (code - 48) * scale);
      value = 0;
      scale = 1;
    }
  }
  return list;
}

/**
 * @param {Term} term
 * @param {(id: number, weight: number) => void} visit
 */
export function eachPosting(term, visit) {
  let id = -1;
  for (const n of numbers(term.postings)) visit((id += (n >> 3) + 1), n & 7);
}

/**
 * Decodes sorted words, each of which starts with how much it shares with the one before.
 * @param {string} text
 */
export function words(text) {
  let word = '';
  return text.split(' ').map((entry) => (word = word.slice(0, entry.charCodeAt(0) - 48) + entry.slice(1)));
}

/**
 * Returns the position of the last item that is not after a value, or -1.
 * @template T
 * @param {T[]} sorted
 * @param {T} value
 */
function floor(sorted, value) {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** @param {number[]} counts */
export function startsOf(counts) {
  const starts = [0];
  for (const count of counts) starts.push(starts[starts.length - 1] + count);
  return starts;
}

/**
 * @param {string} url
 * @param {RequestCache} cache
 */
async function fetchJSON(url, cache) {
  const response = await fetch(url, { cache, signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok) throw new Error(`${url}: status ${response.status}`);
  return response.json();
}

/** One build's index. Whatever fails to load rejects, and is asked for again next time. */
export class Index {
  /** @type {Map<string, Promise<any>>} */
  #files = new Map();
  /** @type {Set<string>} Files whose cached copy may be the fault. */
  #failed = new Set();
  /** @type {Map<number, Row>} */
  #rows = new Map();
  /** @type {Map<string, Map<number, number[]>>} A phrase is typed key by key, and its common words are slow to decode. */
  #positions = new Map();
  #root;
  #recordStarts;
  #classStarts;

  /** @param {string} base The site's sub-path. */
  static async open(base) {
    const root = `${base}/search/index`;
    const manifest = await fetchJSON(`${root}.json`, 'no-cache');
    if (manifest.format !== FORMAT) throw new Error('the index is of another format');
    return new Index(root, manifest);
  }

  /**
   * @param {string} root
   * @param {Manifest} manifest
   */
  constructor(root, manifest) {
    this.#root = root;
    this.manifest = manifest;
    this.#recordStarts = startsOf(manifest.records);
    this.#classStarts = startsOf(manifest.classes.map((c) => c.count));
    /** How many numbers there are for records; a few are unused. */
    this.size = this.#classStarts[manifest.classes.length];
  }

  /**
   * Loads a file once.
   * @template T
   * @param {string} sort
   * @param {number} n Its place among the files of its sort.
   * @param {(json: any) => T} decode
   * @returns {Promise<T>}
   */
  file(sort, n, decode) {
    const name = `${sort}.${this.manifest.hashes[sort].slice(n * HASH_LENGTH, (n + 1) * HASH_LENGTH)}`;
    let file = this.#files.get(name);
    if (!file) {
      file = fetchJSON(`${this.#root}/${name}.json`, this.#failed.has(name) ? 'reload' : 'default').then(decode);
      this.#files.set(name, file);
      file.catch(() => {
        this.#files.delete(name);
        this.#failed.add(name);
      });
    }
    return file;
  }

  /** @param {number} id */
  classOf(id) {
    return this.manifest.classes[floor(this.#classStarts, id)];
  }

  /**
   * Returns the first record of a class and the one after its last.
   * @param {string} name
   */
  range(name) {
    const i = this.manifest.classes.findIndex((c) => c.id === name);
    return i < 0 ? [0, 0] : this.#classStarts.slice(i, i + 2);
  }

  /**
   * Returns the terms from one text to another, inclusive, out of at most so many files.
   * @param {string} from
   * @param {string} to
   * @returns {Promise<Term[]>}
   */
  async between(from, to, maxFiles = Infinity) {
    const first = floor(this.manifest.terms, from);
    const length = first < 0 ? 0 : Math.min(floor(this.manifest.terms, to) - first + 1, maxFiles);
    const found = Array.from({ length }, async (_, i) => {
      const file = first + i;
      const { texts, postings } = await this.file('t', file, (json) => ({ texts: words(json[0]), postings: json[1].split(' ') }));
      const terms = [];
      for (let slot = Math.max(floor(texts, from), 0); texts[slot] <= to; slot++) {
        if (texts[slot] >= from) terms.push({ text: texts[slot], postings: postings[slot], file, slot });
      }
      return terms;
    });
    return (await Promise.all(found)).flat();
  }

  /**
   * Returns the term, as a list of one, or nothing.
   * @param {string} text
   */
  exact(text) {
    return this.between(text, text);
  }

  /**
   * One character starts too much of the index, so it gets only its own file's worth.
   * @param {string} prefix
   */
  startingWith(prefix) {
    return this.between(prefix, prefix + '\uffff', prefix.length < 2 ? 1 : Infinity);
  }

  /**
   * Returns where a word stands in each record that has it.
   * @param {Term} term
   */
  async positions(term) {
    const known = this.#positions.get(term.text);
    if (known) return known;
    const starts = startsOf(this.manifest.positions);
    const n = floor(starts, term.file);
    const file = await this.file('p', n, (/** @type {string[]} */ json) => json.map((column) => column.split(' ')));
    const steps = numbers(file[term.file - starts[n]][term.slot]);
    /** @type {Map<number, number[]>} */
    const positions = new Map();
    let i = 0;
    eachPosting(term, (id) => {
      const list = [];
      for (let position = 0; steps[i++]; ) list.push((position += steps[i - 1]));
      positions.set(id, list);
    });
    this.#positions.set(term.text, positions);
    return positions;
  }

  /**
   * @param {number} id
   * @returns {Promise<Row>}
   */
  async row(id) {
    const known = this.#rows.get(id);
    if (known) return known;
    const n = floor(this.#recordStarts, id);
    const rows = await this.file('r', n, (/** @type {string[]} */ json) => {
      if (json.length !== this.manifest.records[n]) throw new Error('a file of records is damaged');
      return json;
    });
    const [title, url, detail, listed, text] = rows[id - this.#recordStarts[n]].split('\t');
    let anchor = '';
    const places = (listed.match(/\S+/g) ?? []).map((place) => {
      const [release, own] = place.split('#');
      return { release, anchor: (anchor = own ?? anchor) };
    });
    const row = { title, url, detail, places, text, parts: cut(text) };
    this.#rows.set(id, row);
    return row;
  }
}
