// Cuts a text into documents, and tells data from scripts and templates.

import { DATA_NAME } from './files.js';
import { countLines, pairs, plus } from './node.js';
import { readScript } from './script.js';
import { Tree } from './tree.js';
import { Fault, parse } from './yaml.js';

/** @import { Node } from './node.js' */
/** @import { Origin, Reader } from './read.js' */
/** @typedef {{text: string, at: Origin, script: boolean, sure: boolean}} Document */

const SCRIPT_NAME = /\.(sh|bash|service|env)$/i;
const DATA_START = /^(?:[{"]|\[\s*(?:[{"\]]|$)|-(?:\s|$)|[\w./'-]+ *:(?:\s|$))/;
export const UNIT_START = /^\[(?:Unit|Service|Install)\]/;
const HELM_VALUE = /\{\{[^{}]*(?:\.Values|\.Release|\.Chart|include ")/;
const ACTION = /^[^"'\n]*\{\{/m;
const SEPARATOR = /^(?:```.*\n?|(?:---|\.\.\.)(?=\s|$))/m;

const IS_TEMPLATE = 'it is a template; render it first, as with helm template';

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
 * @param {string} name
 * @param {string} text
 * @param {Origin} at
 * @returns {Generator<Document>}
 */
export function* documents(name, text, at) {
  const isData = DATA_NAME.test(name);
  if (!isData && (SCRIPT_NAME.test(name) || text.startsWith('#!') || UNIT_START.test(firstLine(text)[1]))) {
    yield { text, at, script: true, sure: true };
    return;
  }
  while (text) {
    const separator = SEPARATOR.exec(text);
    let own = text.slice(0, separator?.index);
    const [skipped, first] = firstLine(own);
    const script = !isData && !DATA_START.test(first);
    if (first && script && own.includes('<<')) own = text; // the separator may be a here-document's
    if (first) yield { text: own.slice(skipped), at: plus(at, countLines(own.slice(0, skipped))), script, sure: isData };
    const passed = text.slice(0, own.length + (separator?.[0].length ?? 0));
    [text, at] = [text.slice(passed.length), plus(at, countLines(passed))];
  }
}

/**
 * Reports whether valid YAML is a template all the same: "{{ x }}" reads as a map in a key.
 * @param {Reader} r
 * @param {Node[]} nodes
 * @returns {boolean}
 */
function templated(r, nodes) {
  return nodes.some((node) => r.spend(1 + node.value.length) && (pairs(node).some(([key]) => key.kind === 'map')
    || (node.value.includes('{{') && !node.value.includes('\n') && HELM_VALUE.test(node.value)) || templated(r, node.content)));
}

/**
 * @param {Reader} r
 * @param {Document} d
 */
export function readDocument(r, { text, at, script, sure }) {
  if (script) {
    readScript(r, text, at, sure || r.depth === 0);
    return;
  }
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
  if (!text.includes('{{') || !templated(r, roots)) for (const root of roots) new Tree(r, at).root(root, '', '');
  else if (matters) r.skip(at, IS_TEMPLATE);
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
