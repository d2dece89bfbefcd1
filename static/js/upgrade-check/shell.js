// Cuts a script into commands, and those into words.

import { countLines, plus } from './node.js';

/** @import { Origin, Word } from './read.js' */

const MAX_BRACKETS = 50;
const CONTINUATION = /\\[ \t]*\n/y;
const ORDINARY = /[^ \t\n;|()&<\\"'=+$`]+|[^]/y;

export class Shell {
  i = 0;
  counted = 0;
  /** @type {Word[][]} */
  commands = [];
  /** @type {{text: string, tabs: boolean}[]} Of the here-documents that start after this line. After "<<-", they lose their leading tabs. */
  delimiters = [];
  /** @type {Word[]} */
  hereDocuments = [];
  /** @type {Origin | undefined} */
  unclosed;

  /**
   * @param {string} text
   * @param {Origin} at
   */
  constructor(text, at) {
    this.text = text;
    this.at = at;
  }

  here() {
    [this.at, this.counted] = [plus(this.at, countLines(this.text.slice(this.counted, this.i))), this.i];
    return this.at;
  }

  /** @param {string} prefix It is passed if the rest has it. */
  take(prefix) {
    const found = this.text.startsWith(prefix, this.i);
    if (found) this.i += prefix.length;
    return found;
  }

  /** @param {RegExp} pattern */
  match(pattern) {
    pattern.lastIndex = this.i;
    const text = pattern.exec(this.text)?.[0] ?? '';
    this.i += text.length;
    return text;
  }

  /** @param {string} mark Returns the text up to it, and passes it. */
  until(mark) {
    const [at, start, end] = [this.here(), this.i, this.text.indexOf(mark, this.i)];
    this.i = end < 0 ? this.text.length : end + 1;
    if (end < 0 && mark !== '\n') this.fail(at);
    return this.text.slice(start, end < 0 ? undefined : end);
  }

  /** @param {Origin} at */
  fail(at) {
    this.i = this.text.length;
    this.unclosed ??= at;
  }

  /**
   * Reads commands up to a closing character or, if that is "", the end.
   * @param {string} closer
   * @param {number} depth
   */
  list(closer, depth) {
    const start = this.here();
    /** @type {Word[]} */
    let words = [];
    const end = () => {
      if (words.length) this.commands.push(words);
      words = [];
    };
    let closed = !closer;
    while (this.i < this.text.length && depth < MAX_BRACKETS) {
      const c = this.text[this.i];
      if (c === closer) {
        closed = this.take(c);
        break;
      }
      if (this.take(' ') || this.take('\t') || this.match(CONTINUATION) || this.take('<<<')) continue;
      if (c === '#' || c === '\n') {
        this.until('\n');
        end();
        this.bodies();
      } else if (';&|()'.includes(c) && this.take(c)) {
        end();
        if (c === '(') this.list(')', depth + 1);
      } else if (this.take('<<')) {
        const tabs = this.match(/-? */y).startsWith('-');
        const text = this.word(closer, depth).text; // the minifier would move a destructuring above the line before
        if (/^[A-Za-z_]\w*$/.test(text)) this.delimiters.push({ text, tabs });
      } else {
        words.push(this.word(closer, depth));
      }
    }
    if (!closed) this.fail(start);
    end();
  }

  /** Passes the here-documents that follow a line. */
  bodies() {
    for (const { text: delimiter, tabs } of this.delimiters.splice(0)) {
      const [at, start] = [this.here(), this.i];
      let end = start;
      while (this.i < this.text.length && this.until('\n').trim() !== delimiter) end = this.i;
      const body = this.text.slice(start, end);
      this.hereDocuments.push({ text: tabs ? body.replace(/^\t+/gm, '') : body, at });
    }
  }

  /**
   * Reads a word, less its quotes. A command inside it is read as any other.
   * @param {string} closer
   * @param {number} depth
   * @returns {Word}
   */
  word(closer, depth) {
    const start = this.i;
    let [at, text, quoted] = [this.here(), '', false];
    while (this.i < this.text.length) {
      const c = this.text[this.i];
      if (!quoted && (c === closer || ' \t\n;|()'.includes(c) || (c === '&' && (this.i === start || this.text[this.i - 1] !== '>'))
        || (this.i > start && this.text.startsWith('<<', this.i)))) break;
      if (this.match(CONTINUATION)) at = { line: at.line, folded: true };
      else if (c === '\\' && this.i + 1 < this.text.length) text += this.match(/\\[^]/y)[1];
      else if (this.take('"')) quoted = !quoted;
      else if (!quoted && this.take("'")) text += this.until("'");
      else if (!quoted && (this.take('=(') || this.take('+=('))) text += `=${this.array()}`;
      else if (this.take('$(') || this.take('`')) {
        this.list(c === '$' ? ')' : c, depth + 1);
        text += '$()'; // it stands for what the command prints
      } else text += this.match(ORDINARY);
    }
    if (quoted) this.fail(at);
    return { text, at };
  }

  /** Returns the items of an array as one text, less their comments. */
  array() {
    const start = this.i;
    for (let open = 1; this.i < this.text.length && open > 0; this.i++) {
      if (this.text[this.i] === '(') open++;
      if (this.text[this.i] === ')') open--;
    }
    return this.text.slice(start, this.i).replace(/\)$/, '').replace(/(^|\s)#.*/gm, '');
  }
}
