// Finds the series that a PromQL expression selects.

import { trim } from './command.js';
import { countLines, plus } from './node.js';

/** A comment, a string, a variable, a list of labels, a name, an operator or a brace. */
const TOKEN = /#.*|"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|`[^`]*`?|\$\{[^}]*\}?|(?:by|without|on|ignoring|group_left|group_right)\s*\([^)]*\)?|[$\w:]+|[=!~]+|[{},]/gi;

/**
 * @param {import('./read.js').Reader} r
 * @param {import('./read.js').Word} word
 */
export function readQuery(r, { text, at }) {
  r.count('queries');
  r.usage.sorts.add('metric ');
  let [counted, inLabels, before] = [0, false, ['', '']];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    [at, counted] = [plus(at, countLines(text.slice(counted, index))), index];
    if (token === '{' || token === '}') inLabels = token === '{';
    else if (!inLabels) r.use(`metric ${token}`, at, token);
    else if ((before[0] === '__name__' && /^=~?$/.test(before[1])) || (before[1] === '{' && token[0] === '"')) {
      for (const name of trim(token, '"\'`()').split('|')) r.use(`metric ${name}`, at, name);
    }
    before = [before[1], token];
  }
}
