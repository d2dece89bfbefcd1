// Words what an upgrade does to a reader's files, as `almanac upgrade` prints it.

import { rank } from './upgrade-check/check.js';
import { number } from './upgrade-view.js';

/** @import { Finding, Named, Result } from './upgrade-check/check.js' */
/** @import { Span } from './upgrade-check/rules.js' */

/** How many names stand in a row, and how many places that were not checked for one reason. */
const MAX_NAMED = 12;
const MAX_PLACES = 5;

export const NOT_CHECKED = 'Not checked';
export const REACH = 'How far the sources reach';

/** @param {Named} named */
export const titleOf = ({ onlyKinds }) => `Notes that need action and ${onlyKinds ? 'only name a kind that' : 'name what'} you use`;

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;

/** @param {{file: string, line: number}} place */
export const placeOf = ({ file, line }) => (line ? `${file}:${line}` : file);

/** @type {(finding: Finding) => Span[]} */
export const spansOf = ({ name, rule }) => [{ text: name, code: true, url: rule.url }, ...rule.text];

/** @param {Finding} finding */
const sentenceOf = (finding) => spansOf(finding).map((span) => span.text).join('');

/** @type {(all: Finding[], i: number) => boolean} Whether a finding says what the one before it says, of another place. */
export const repeats = (all, i) => i > 0 && rank(all[i]) === rank(all[i - 1]) && sentenceOf(all[i]) === sentenceOf(all[i - 1]);

/** @param {string[]} names */
const some = (names) => names.slice(0, MAX_NAMED).join(', ') + (names.length > MAX_NAMED ? ` and ${number(names.length - MAX_NAMED)} more` : '');

/**
 * Sums up a result.
 * @param {Result} result
 * @returns {{tone: string, headline: string, detail: string}}
 */
export function verdict({ findings, unread, checked, partial }) {
  const { files, objects, commands, gateLists, queries, unknown } = checked;
  const places = findings.filter((finding) => finding.breaks).length;
  const [breaking, gone] = [0, 2].map((wanted) => findings.filter((finding, i) => rank(finding) === wanted && !repeats(findings, i)).length);
  const unknowns = [...unknown.values()].reduce((sum, count) => sum + count, 0);
  const counts = [counted(objects, 'object'), counted(commands, 'command line'),
    counted(gateLists, 'list of gates', 'lists of gates'), counted(queries, 'query', 'queries')].filter((text) => text[0] !== '0');
  let headline = counts.length ? 'Nothing breaks in what was checked.' : 'Nothing in these files could be checked.';
  if (breaking) headline = `${counted(breaking, 'thing breaks', 'things break')}${places > breaking ? `, in ${number(places)} places` : ''}.`;
  if (gone) headline += ` ${counted(gone, 'thing was', 'things were')} broken before this upgrade.`;
  const detail = [
    `${counts.length ? `Checked ${new Intl.ListFormat('en-GB').format(counts)} in` : 'Read'} ${counted(files, 'file')}.`,
    unknowns && `Of ${counted(unknowns, 'object')} whose kind the site does not know, only flags, gates and queries were read.`,
    unread.length && `Not checked: ${counted(unread.length, 'part')}.`,
    partial && 'The sources do not cover all of this upgrade.',
  ].filter(Boolean).join(' ');
  return { tone: breaking ? 'red' : !counts.length || partial || unread.length || findings.length ? 'amber' : 'green', headline, detail };
}

/** @param {Result} result Returns the places that were not checked, by the reason. */
export function byReason({ unread }) {
  /** @type {Map<string, string[]>} */
  const places = new Map();
  for (const part of unread) if (!places.get(part.why)?.push(placeOf(part))) places.set(part.why, [placeOf(part)]);
  return [...places];
}

/**
 * Returns the sentence on unknown kinds, if there are any.
 * @param {Result} result
 * @param {(kind: string) => string} spell
 */
export function unknownKinds({ checked }, spell) {
  const kinds = [...checked.unknown].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1)).map(([kind, count]) => `${spell(kind)} (${number(count)})`);
  return kinds.length ? [`The fields of kinds that the site does not know: ${some(kinds)}`] : [];
}

/** @param {string} text */
const oneLine = (text) => text.replace(/\s+/g, ' ').replace(/[\p{Cc}\p{Bidi_Control}]/gu, '\ufffd');

/** @param {string} text */
const escaped = (text) => oneLine(text).replace(/[\\`*_&~[\]]/g, '\\$&').replaceAll('<', '&lt;');

/** @param {string} text */
function code(text) {
  const fence = '`'.repeat((text.match(/`+/g) ?? ['']).reduce((longest, run) => Math.max(longest, run.length), 0) + 1);
  return [fence, oneLine(text).trim(), fence].join(fence.length > 1 ? ' ' : '');
}

/**
 * Returns a result as a Markdown checklist.
 * @param {Result} result
 * @param {{title: string, assumed: string[]}} upgrade
 * @param {string} site The address of its root, with no last slash.
 */
export function checklist(result, { title, assumed }, site) {
  const { headline, detail } = verdict(result);
  let [text, part] = [`${[`# ${title}`, `**${headline}** ${detail}`, ...assumed.map(escaped)].join('\n\n')}\n`, ''];
  /** @type {(heading: string, item: string) => void} */
  const add = (heading, item) => {
    text += `${heading === part ? '' : `\n## ${heading}\n\n`}- ${item}\n`;
    part = heading;
  };
  /** @param {Span[]} spans */
  const sentence = (spans) => spans.map((span) => {
    const words = span.code ? code(span.text) : escaped(span.text);
    return span.url ? `[${words}](${(site + span.url).replaceAll('(', '%28').replaceAll(')', '%29')})` : words;
  }).join('');
  for (const [i, finding] of result.findings.entries()) {
    if (!repeats(result.findings, i)) add(['Breaks', 'Worth a look', 'Gone before this upgrade'][rank(finding)], `[ ] ${sentence(spansOf(finding))}`);
    text += `  - ${code(placeOf(finding))}\n`;
  }
  for (const named of result.notes) {
    const names = some(named.names.map(code));
    add(titleOf(named), named.onlyKinds ? `${names}: ${sentence(named.note.gist)}` : `[ ] ${names}: ${named.note.markdown}`);
  }
  for (const [why, places] of byReason(result)) {
    const below = [...places.slice(0, MAX_PLACES).map(code), ...(places.length > MAX_PLACES ? [`and ${number(places.length - MAX_PLACES)} more`] : [])];
    add(NOT_CHECKED, places.length === 1 ? `${below[0]}: ${escaped(why)}` : [`${counted(places.length, 'part')}: ${escaped(why)}`, ...below].join('\n  - '));
  }
  for (const item of unknownKinds(result, code)) add(NOT_CHECKED, item);
  for (const item of result.reach) add(REACH, escaped(item));
  return text;
}
