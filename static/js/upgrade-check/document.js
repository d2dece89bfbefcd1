// Cuts a text into documents, and tells data from scripts and templates.

import { DATA_NAME } from './files.js';
import { countLines, pairs, plus } from './node.js';
import { readQuery } from './query.js';
import { readScript } from './script.js';
import { Tree } from './tree.js';
import { Fault, parse } from './yaml.js';

/** @import { Node } from './node.js' */
/** @import { Origin, Reader } from './read.js' */
/** @typedef {{text: string, at: Origin, form: 'data' | 'script' | 'query', sure: boolean}} Document */

const SCRIPT_NAME = /\.(sh|bash|service|env)$/i;
const DATA_START = /^(?:[{"]|\[\s*(?:[{"\]]|$)|-(?:\s|$)|[\w./'-]+ *:(?:\s|$))/;
export const UNIT_START = /^\[(?:Unit|Service|Install)\]/;
const QUERY_START = /^\(*(?:(?:sum|avg|min|max|count|i?rate|increase|topk|absent|histogram_quantile|\w+_over_time) *(?:\(|by\b|without\b)|[a-z]+_[\w:]+(?:$|[{[]))/;
export const OBJECT_LINE = /\n(?:apiVersion:\s|kind:\s|\{\s*"apiVersion")/;
const HELM_VALUE = /\{\{[^{}]*(?:\.Values|\.Release|\.Chart|include ")/;
const ACTION = /^[^"'\n]*\{\{/m;
const SEPARATOR = /^(?:(?:```|NOTES:).*\n?|(?:---|\.\.\.)(?=\s|$))/m;

export const IS_TEMPLATE = 'it is a template; render it first, as with helm template';

/**
 * Returns the offset and the trimmed start of the first line that is no comment or directive.
 * @param {string} text
 * @returns {[number, string]}
 */
export function firstLine(text) {
  const match = /^[ \t]*([^\s#%;].{0,199})/m.exec(text);
  return match ? [match.index, match[1].trim()] : [0, ''];
}

/**
 * Tells a document's form by its first line.
 * @param {string} first
 * @param {boolean} isData
 */
function formOf(first, isData) {
  if (first.startsWith('$ ')) return 'script';
  if (isData || DATA_START.test(first)) return 'data';
  return QUERY_START.test(first) ? 'query' : 'script';
}

/**
 * @param {string} name
 * @param {string} text
 * @param {Origin} at
 * @returns {Generator<Document>}
 */
export function* documents(name, text, at) {
  const isData = DATA_NAME.test(name);
  if (!isData && (SCRIPT_NAME.test(name) || text.startsWith('#!') || UNIT_START.test(firstLine(text)[1]))) {
    yield { text, at, form: 'script', sure: true };
    return;
  }
  while (text) {
    const separator = SEPARATOR.exec(text);
    let own = text.slice(0, separator?.index);
    const [skipped, first] = firstLine(own);
    const form = formOf(first, isData);
    let gap = separator?.[0].length ?? 0;
    if (first && form === 'script') {
      const output = own.slice(skipped).search(OBJECT_LINE);
      if (own.includes('<<')) own = text; // the separator may be a here-document's
      else if (output >= 0) [own, gap] = [own.slice(0, skipped + output), 0]; // a command with its output
    }
    if (first) yield { text: own.slice(skipped), at: plus(at, countLines(own.slice(0, skipped))), form, sure: isData };
    const passed = text.slice(0, own.length + gap);
    [text, at] = [text.slice(passed.length), plus(at, countLines(passed))];
  }
}

/**
 * Reports whether valid YAML is a template all the same: "{{ x }}" reads as a map in a key.
 * @param {Reader} r
 * @param {Node[]} nodes
 * @returns {boolean}
 */
export function templated(r, nodes) {
  return nodes.some((node) => r.spend(1 + node.value.length) && (pairs(node).some(([key]) => key.kind === 'map')
    || (node.value.includes('{{') && !node.value.includes('\n') && HELM_VALUE.test(node.value)) || templated(r, node.content)));
}

/**
 * @param {Reader} r
 * @param {Document} d
 */
export function readDocument(r, d) {
  if (d.form === 'data') readData(r, d);
  else if (d.form === 'script') readScript(r, d.text, d.at, d.sure || r.depth === 0);
  else if (r.depth === 0 || /[({[]/.test(d.text)) readQuery(r, d); // a setting's value may be any word
}

/**
 * @param {Reader} r
 * @param {Document} d
 */
function readData(r, { text, at, sure }) {
  // A ConfigMap holds files of all sorts, and most are rightly no YAML.
  const matters = sure || r.depth === 0 || text.includes('apiVersion');
  let roots;
  try {
    roots = parse(text);
  } catch (fault) {
    if (!(fault instanceof Fault)) throw fault;
    if (matters && ACTION.test(text)) r.skip(at, IS_TEMPLATE);
    else if (matters) r.skip(plus(at, fault.line - 1), fault.message);
    return;
  }
  const tree = new Tree(r, at, text.includes('{{'), matters);
  for (const root of roots) tree.root(root, '', '');
}

/**
 * Reads a file that stands inside another.
 * @param {Reader} r
 * @param {string} name
 * @param {import('./read.js').Word} file
 */
export function readEmbedded(r, name, { text, at }) {
  r.nested(at, () => {
    for (const d of documents(name, text, at)) readDocument(r, d);
  });
}
