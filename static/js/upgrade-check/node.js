// The nodes of a parsed document, and their lines.

/**
 * @typedef {object} Node
 * @property {'map' | 'list' | 'scalar' | 'null'} kind
 * @property {number} line
 * @property {string} value
 * @property {Node[]} content A list's items, or a map's keys and values in turn.
 * @property {boolean} literal Its lines are those of the file.
 */

/**
 * Returns the keys and values of a map, and nothing for any other node.
 * @param {Node | undefined} node
 */
export function pairs(node) {
  /** @type {[Node, Node][]} */
  const all = [];
  if (node?.kind === 'map') for (let i = 0; i < node.content.length; i += 2) all.push([node.content[i], node.content[i + 1]]);
  return all;
}

/**
 * @param {Node | undefined} node
 * @param {string} key
 */
export function get(node, key) {
  if (node?.kind !== 'map') return undefined;
  for (let i = 0; i < node.content.length; i += 2) if (node.content[i].value === key) return node.content[i + 1];
  return undefined;
}

/**
 * Returns the scalar at a key, or "".
 * @param {Node | undefined} node
 * @param {string} key
 */
export function string(node, key) {
  const value = get(node, key);
  return value?.kind === 'scalar' ? value.value : '';
}

/**
 * Returns the items of a list. Any other value is a list of one.
 * @param {Node | undefined} node
 */
export function items(node) {
  if (!node || node.kind === 'null') return [];
  return node.kind === 'list' ? node.content : [node];
}

/** @param {string} text */
export function countLines(text) {
  let count = 0;
  for (let i = text.indexOf('\n'); i >= 0; i = text.indexOf('\n', i + 1)) count++;
  return count;
}

/**
 * Returns the origin of what stands some lines further down in a text.
 * @param {import('./read.js').Origin} at
 * @param {number} lines
 */
export const plus = (at, lines) => (at.folded || !lines ? at : { line: at.line + lines, folded: false });
