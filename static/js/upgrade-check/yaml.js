// Parses one YAML document, or JSON values, into nodes that keep their lines.
// It leaves out what manifests do not use, such as "? " keys, and fails on that.

import { countLines, get, items, pairs } from './node.js';

/** @import { Node } from './node.js' */

export class Fault extends Error {
  /**
   * @param {string} what
   * @param {number} line
   */
  constructor(what, line) {
    super(what);
    this.line = line;
  }
}

const MAX_DEPTH = 256;
const MAX_MERGED = 1_000_000;
/** @type {Node[]} */
const NONE = [];

const DASH = /-(?=\s|$)/y;
const PROPERTY = /[&!][^\s,[\]{}]*/y;
const ALIAS = /\*[^\s,[\]{}]+/y;
const KEY = /(?:[&!]\S* +)?(?:"(?:\\.|[^"\\\n]){0,1024}" *|'(?:''|[^'\n]){0,1024}' *|(?![#[{"'|>&!%@`]|[?-]\s)(?:[^\n#]|(?<!\s)#){1,1024}?):(?=\s|$)/y;
const PLAIN = /[^\n]*?(?=\s#|:(?:\s|$)|\n|$)/y;
const FLOW_PLAIN = /[^\n]*?(?=\s#|:(?:[\s,[\]{}]|$)|[\n,[\]{}]|$)/y;
const BLOCK_HEADER = /[|>][-+\d]{0,2}[ \t]*(?:#.*)?(?=\n|$)/y;
const LINE_END = /[ \t]*(?=[#\n]|$)/y;
const SPACES = / */y;
const ESCAPE = /\\\n[ \t]*|\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U000[\da-fA-F]{5}|.)|(?<![ \t])[ \t]*\n\s*/g;
const FOLD = /(?<![ \t])[ \t]*\n\s*/g;
/** @type {Record<string, string>} */
const ESCAPED = { n: '\n', t: '\t', r: '\r', b: '\b', f: '\f', 0: '\0' };

/** @param {string} space One line end reads as a space, and each further one as itself. */
const fold = (space) => '\n'.repeat(countLines(space) - 1) || ' ';

/**
 * @param {string} whole
 * @param {string | undefined} code
 */
function unescaped(whole, code) {
  if (!code) return whole[0] === '\\' ? '' : fold(whole);
  return code.length > 1 ? String.fromCodePoint(parseInt(code.slice(1), 16)) : (ESCAPED[code] ?? code);
}

class Parser {
  i = 0;
  line = 1;
  lineStart = 0;
  merged = 0;
  /** @type {Map<string, Node>} */
  anchors = new Map();

  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }

  /** @returns {never} */
  fail(what = 'the page cannot read this line as YAML; the command may') {
    throw new Fault(what, this.line);
  }

  /**
   * @param {Node['kind']} kind
   * @returns {Node}
   */
  node(kind, value = '') {
    return { kind, line: this.line, value, content: kind === 'map' || kind === 'list' ? [] : NONE, literal: false };
  }

  /** @param {RegExp} pattern */
  sees(pattern) {
    pattern.lastIndex = this.i;
    return pattern.test(this.text);
  }

  /** @param {RegExp} pattern It stays within the line. */
  take(pattern) {
    const start = this.i;
    if (this.sees(pattern)) this.i = pattern.lastIndex;
    return this.text.slice(start, this.i);
  }

  lineEnd() {
    const end = this.text.indexOf('\n', this.i);
    return end < 0 ? this.text.length : end;
  }

  /** Passes white space and, unless told not to, comments. Returns the column, or -1 at the end. */
  skip(comments = true) {
    for (const { text } = this; this.i < text.length; this.i++) {
      const c = text[this.i];
      if (c === '\n') [this.line, this.lineStart] = [this.line + 1, this.i + 1];
      else if (c === '#' && comments) this.i = this.lineEnd() - 1;
      else if (c !== ' ' && c !== '\t') return this.i - this.lineStart;
    }
    return -1;
  }

  /**
   * Reads a value in block style.
   * @param {number} indent Of the collection that it is in.
   * @param {boolean} ofKey A key's list need not be indented.
   * @param {boolean} inline No collection may start on this line.
   * @param {number} depth
   * @returns {Node}
   */
  block(indent, ofKey, inline, depth) {
    if (depth > MAX_DEPTH) this.fail(`the YAML is nested more than ${MAX_DEPTH} levels deep`);
    const { line } = this;
    const column = this.skip();
    const below = this.line > line;
    const dash = this.sees(DASH);
    if (column < 0 || (below && column <= indent && !(column === indent && ofKey && dash))) return { ...this.node('null'), line };
    if (below || !inline) {
      if (dash) return this.list(column, depth);
      if (this.sees(KEY)) return this.map(column, depth);
    }
    if (this.sees(PROPERTY)) return this.withProperty(() => this.block(indent, ofKey, true, depth + 1));
    if (this.sees(BLOCK_HEADER)) return this.blockScalar(indent);
    if (dash) this.fail();
    if (!/["'[{*]/.test(this.text[this.i])) return this.plain(PLAIN, indent);
    const node = this.flow(depth);
    if (depth > 1 && !this.sees(LINE_END)) this.fail();
    return node;
  }

  /** @param {() => Node} read */
  withProperty(read) {
    const { line } = this;
    const property = this.take(PROPERTY);
    const node = read();
    if (property[0] === '&') this.anchors.set(property.slice(1), Object.assign(node, { line }));
    return node;
  }

  /**
   * Reports whether the next entry of a collection follows.
   * @param {number} indent
   */
  goesOn(indent) {
    const column = this.skip();
    if (column > 0 && this.text.slice(this.lineStart, this.i).includes('\t')) this.fail('the line is indented with a tab; the command may read it');
    if (column > indent) this.fail();
    return column === indent;
  }

  /**
   * @param {number} indent
   * @param {number} depth
   */
  list(indent, depth) {
    const node = this.node('list');
    while (this.goesOn(indent) && this.take(DASH)) node.content.push(this.block(indent, false, false, depth + 1));
    return node;
  }

  /**
   * @param {number} indent
   * @param {number} depth
   */
  map(indent, depth) {
    const node = this.node('map');
    while (this.goesOn(indent)) {
      const key = this.take(KEY).slice(0, -1).trimEnd() || this.fail();
      const name = /^[&!"']/.test(key) ? new Parser(key).flow(depth).value : key;
      node.content.push(this.node('scalar', name), this.block(indent, true, true, depth + 1));
    }
    return this.merge(node);
  }

  /** @param {Node} node A map, which gets the pairs of each "<<" that it does not have itself. */
  merge(node) {
    if (!get(node, '<<')) return node;
    const own = pairs(node).filter(([key]) => key.value !== '<<');
    const taken = new Set(own.map(([key]) => key.value));
    node.content = pairs(node).flatMap((pair) => (pair[0].value !== '<<' ? pair
      : items(pair[1]).flatMap(pairs).filter(([key]) => !taken.has(key.value) && taken.add(key.value)).flat()));
    if ((this.merged += node.content.length) > MAX_MERGED) this.fail('its aliases repeat too much');
    return node;
  }

  /**
   * Reads a scalar without quotes, which goes on in the lines that are indented further.
   * @param {RegExp} pattern
   * @param {number} indent
   */
  plain(pattern, indent) {
    const node = this.node('scalar', this.take(pattern).trimEnd());
    if (!node.value || /^[%@`|>]|^\?\s/.test(node.value)) this.fail();
    while (this.text[this.i] === '\n') {
      const { i, line, lineStart } = this;
      const more = this.skip(false) > indent && this.text[this.i] !== '#' ? this.take(pattern).trimEnd() : '';
      if (!more) {
        Object.assign(this, { i, line, lineStart });
        break;
      }
      node.value += ('\n'.repeat(this.line - line - 1) || ' ') + more;
    }
    if (pattern === PLAIN && this.text[this.i] === ':') this.fail();
    if (/^(?:~|null|Null|NULL)$/.test(node.value)) node.kind = 'null';
    return node;
  }

  /** @param {number} parent */
  blockScalar(parent) {
    const node = this.node('scalar');
    const header = this.take(BLOCK_HEADER);
    const stated = Number(/^.[-+]?(\d)/.exec(header)?.[1] ?? 0);
    let indent = stated && Math.max(parent, 0) + stated;
    const lines = [];
    while (this.i < this.text.length) {
      const start = ++this.i;
      const column = this.take(SPACES).length;
      const end = this.lineEnd();
      if (this.i < end && (column <= parent || column < (indent ||= column))) {
        this.i = start - 1;
        break;
      }
      lines.push(this.text.slice(start + (indent || column), end));
      [this.i, this.line, this.lineStart] = [end, this.line + 1, start];
    }
    node.literal = header[0] === '|';
    node.value = lines.join('\n').trimEnd() + (/^.\d?-/.test(header) ? '' : '\n');
    if (!node.literal) node.value = node.value.replace(/^(\S.*)(\n+)(?=\S)/gm, (_, text, space) => text + fold(space));
    return node;
  }

  /** @param {string} quote */
  quoted(quote) {
    const node = this.node('scalar');
    const { text } = this;
    const start = ++this.i;
    for (; text[this.i] !== quote || (quote === "'" && text[this.i + 1] === "'" && ++this.i); this.i++) {
      if (this.i >= text.length) throw new Fault('not valid YAML: a quote is not closed', node.line);
      if (text[this.i] === '\\' && quote === '"') this.i++;
      if (text[this.i] === '\n') [this.line, this.lineStart] = [this.line + 1, this.i + 1];
    }
    node.value = text.slice(start, this.i++);
    if (quote === "'") node.value = node.value.replaceAll("''", "'").replace(FOLD, fold);
    else if (this.line > node.line || node.value.includes('\\')) node.value = node.value.replace(ESCAPE, unescaped);
    return node;
  }

  /**
   * Reads a value in flow style, which JSON is.
   * @param {number} depth
   * @returns {Node}
   */
  flow(depth) {
    if (depth > MAX_DEPTH) this.fail(`the YAML is nested more than ${MAX_DEPTH} levels deep`);
    if (this.skip() < 0) this.fail('not valid YAML: a bracket is not closed');
    const c = this.text[this.i];
    if (c === '"' || c === "'") return this.quoted(c);
    if (c === '*') return this.anchors.get(this.take(ALIAS).slice(1)) ?? this.fail('an alias has no anchor before it');
    if (c === '&' || c === '!') return this.withProperty(() => this.flow(depth + 1));
    if (c === ',' || c === '}') return this.node('null');
    if (c !== '[' && c !== '{') return this.plain(FLOW_PLAIN, -1);

    const node = this.node(c === '[' ? 'list' : 'map');
    const closer = c === '[' ? ']' : '}';
    const next = () => (this.skip(), this.text[this.i]);
    for (this.i++; next() !== closer;) {
      const key = this.flow(depth + 1);
      const value = next() === ':' && ++this.i ? this.flow(depth + 1) : undefined;
      if (c === '{') node.content.push(key, value ?? this.node('null'));
      else node.content.push(value ? { ...this.node('map'), line: key.line, content: [key, value] } : key);
      if (next() === ',') this.i++;
      else if (next() !== closer) this.fail();
    }
    this.i++;
    return this.merge(node);
  }
}

/**
 * Returns the root of a YAML document, or each of some JSON values. It throws a Fault.
 * @param {string} text
 */
export function parse(text) {
  const parser = new Parser(text);
  const json = /^\s*(?:\[|\{(?!\{))/.test(text);
  const roots = [parser.block(-1, false, false, 1)];
  while (parser.skip() >= 0) roots.push(json && /[[{]/.test(text[parser.i]) ? parser.flow(1) : parser.fail());
  return roots;
}
