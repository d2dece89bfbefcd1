// Selects the rules and notes that hold for what files use.

/** @import { Tally, Unread, Usage } from './read.js' */
/** @import { Note, Rule, Rules, Test } from './rules.js' */
/**
 * @typedef {{rule: Rule, file: string, line: number, name: string, already: boolean, breaks: boolean}} Finding
 * @typedef {{note: Note, names: string[], onlyKinds: boolean}} Named
 * @typedef {{findings: Finding[], notes: Named[], unread: Unread[], checked: Tally,
 *   reach: string[], partial: boolean}} Result
 */

/** @type {(a?: string, b?: string) => number} */
export const compare = (a = '', b = '') => Number(a > b) - Number(a < b);

/** @param {Finding} finding */
export const rank = ({ already, breaks }) => (already ? 2 : Number(!breaks));

/** @type {(a: Finding, b: Finding) => number} */
const order = (a, b) => rank(a) - rank(b) || compare(a.name, b.name) || compare(a.rule.change, b.rule.change)
  || compare(a.rule.program, b.rule.program) || compare(a.file, b.file) || a.line - b.line;

/**
 * @param {Test} test
 * @param {string} value
 */
function takes({ is, isNot, command, below, above, length }, value) {
  if (is) return is.includes(value);
  if (isNot) return !isNot.includes(value) && !value.includes('$'); // a variable may stand for anything
  if (command) return command.some((words) => ` ${value} `.includes(` ${words} `));
  if (below === undefined && above === undefined) return true;
  const n = length ? [...value].length : Number(value || NaN);
  return n < (below ?? -Infinity) || n > (above ?? Infinity);
}

/**
 * @param {Rules} rules
 * @param {Usage} usage
 * @param {number} from
 * @param {number} to
 * @returns {Result}
 */
export function check(rules, usage, from, to) {
  /** @type {Finding[]} */
  const findings = [];
  const unread = [...usage.unread];
  for (const { file, line, key, value, name: path } of usage.uses) {
    const rule = rules.rules.get(key)?.find((r) => r.start <= to && to < r.end && (from < r.since || r.past) && takes(r.test ?? {}, value));
    if (!rule) continue;
    const [name, already] = [path || (rule.name ?? ''), from >= rule.since && rule.past === 'gone'];
    if (rule.change === 'unchecked') unread.push({ file, line, why: name + rule.text.map((span) => span.text).join('') });
    else findings.push({ rule, file, line, name, already, breaks: Boolean(rule.breaks) && !already });
  }
  findings.sort(order);
  unread.sort((a, b) => compare(a.file, b.file) || a.line - b.line);

  const used = new Set(usage.uses.map((use) => use.key));
  const notes = rules.notes.filter(({ when }) => when.some((w) => w[0] <= from && from < w[1] && w[2] <= to && to < w[3]))
    .map((note) => {
      const keys = Object.keys(note.names).filter((key) => used.has(key));
      return { note, names: [...new Set(keys.map((key) => note.names[key]))].sort(), onlyKinds: keys.every((key) => key.startsWith('shape ')) };
    });
  const needed = rules.reach.filter((reach) => reach.of.some((sort) => usage.sorts.has(sort)));
  const short = rules.reach.filter(({ spans }) => spans.length && [from, to].some((at) => !spans.some(([start, end]) => start <= at && at < end)));
  return {
    findings: findings.filter((finding, i) => !i || order(findings[i - 1], finding)),
    notes: notes.filter(({ names }) => names.length).sort((a, b) => Number(a.onlyKinds) - Number(b.onlyKinds)),
    unread: unread.filter((u, i) => !i || u.file !== unread[i - 1].file || u.line !== unread[i - 1].line || u.why !== unread[i - 1].why),
    checked: usage.checked,
    reach: (usage.sorts.size ? needed : rules.reach).map((reach) => `${reach.text}${short.includes(reach) ? ', which is not all of this upgrade' : ''}.`),
    partial: short.some((reach) => needed.includes(reach)),
  };
}
