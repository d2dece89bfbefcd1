// Reads what was typed: an id, or words and phrases.

import { MAX_TERM, cut, keyOf } from './search-text.js';

const MAX_LENGTH = 500;
const MAX_WORDS = 24;

const FILLERS = new Set('a an and are as at be by for from has in is it of on or that the this to was will with'.split(' '));

/**
 * @typedef {import('./search-text.js').Part} Part
 *
 * @typedef {object} Word A word, or a name of several parts such as retryLimit.
 * @property {string} term
 * @property {string[]} parts
 * @property {number} start In the query's text.
 * @property {number} end
 * @property {boolean} open It may be the start of a longer word.
 * @property {boolean} loose Its parts may stand apart, as those of "read-only" may.
 *
 * @typedef {object} Id Something that exists or does not. It is never corrected.
 * @property {'pr' | 'number' | 'author' | 'flag' | 'kep' | 'cve' | 'release'} sort
 * @property {string} label For saying that it does not exist.
 * @property {string} [repo] That of a PR, if it is not the site's.
 *
 * @typedef {object} Subject A name inside a longer query, such as the gate of "FastWidgets=true".
 * @property {string} key
 * @property {string} type The class of records that it may name.
 *
 * @typedef {object} Query
 * @property {string} text
 * @property {Part[]} parts
 * @property {string} key The whole as a name.
 * @property {Word[]} words Those outside quotes.
 * @property {string[][]} phrases
 * @property {boolean} quoted
 * @property {Id} [id]
 * @property {Subject[]} subjects
 */

/** @type {[Id['sort'], RegExp, string, string][]} A pattern, what to search for, and what to call it. */
const IDS = [
  ['kep', /^(?:kep[ #-]*|\S*(?:kep\.k8s\.io|kubernetes\/enhancements\/issues)\/)0*(\d+)(?:[/?#]\S*)?$/i, 'KEP-$1', 'KEP-$1'],
  ['pr', /^(?:\S*\/(?:pulls?|pr|issues|merge_requests)\/(\d+)(?:[/?#]\S*)?|(?:[\w.-]+\/[\w.-]+|pr ?)?[#!](\d+)|pr[ -]?(\d+))$/i, '$1$2$3', '#$1$2$3'],
  ['number', /^(\d+)$/, '$1', '#$1'],
  ['cve', /^(?:https?:\S*[/=])?cve[ -]?(\d{4})[ -](\d{4,})\/?$/i, 'CVE-$1-$2', 'CVE-$1-$2'],
  ['release', /^(?:\S*\/releases\/(?:tag\/)?)?v?(\d+\.\d+\.\d+(?:[-+][\w.+-]+)?)\/?$/i, 'v$1', 'v$1'],
  ['author', /^@([\w[\].-]+)$/, '$&', '$&'],
  ['flag', /^(?:--|[–—])(\w[\w.-]*)(?:=.*)?$/, '--$1', '--$1'],
];

/** @type {[string, RegExp][]} How names are pasted from a command line, a manifest or a dashboard. */
const SUBJECTS = [
  ['gate', /(?:^|=["']?|,\s*)(\w+)(?=\s*=|:\s*(?:true|false)\b)/g],
  // With no dash at all, "type=LoadBalancer" more likely sets a field.
  ['flag', /^(-\w[\w.-]*|\w+-[\w.-]+)=/g],
  ['dependency', /^(@?[^\s@="]+)(?:@|==)\S*$/g],
  ['dependency', /^([^\s"/]+\/\S+)\s+v\d\S*(?:\s+\/\/.*)?$/g],
  ['metric', /^([\w:]+)[{[]/g],
  ['package', /^apiVersion:\s*(\S+)$/gi],
];

/**
 * @param {string} text
 * @returns {Subject[]}
 */
const subjectsOf = (text) => SUBJECTS.flatMap(([type, pattern]) =>
  [...text.matchAll(pattern)].slice(0, MAX_WORDS).map((match) => ({ type, key: keyOf(cut(match[1])) })));

/** @param {Query} query */
export const isNumber = ({ id }) => id?.sort === 'pr' || id?.sort === 'number';

/** The name of the repository in a pasted URL or in owner/name#1. Its owner does not count, since projects move. */
const REPO = /([\w.-]+)(?:\/(?:-\/)?(?:pulls?|issues|merge_requests)\/|(?<=\/[\w.-]+)[#!])\d/;

/**
 * @param {string} typed
 * @param {string} repo The name of the site's repository, in lower case, or nothing.
 * @returns {Query}
 */
export function parse(typed, repo) {
  let text = typed.slice(0, MAX_LENGTH).trim().replace(/^`(.*)`$/, '$1');
  const subjects = subjectsOf(text);
  /** @type {Id | undefined} */
  let id;
  const rule = IDS.find(([, pattern]) => pattern.test(text));
  if (rule) {
    id = { sort: rule[0], label: text.replace(rule[1], rule[3]) };
    const named = id.sort === 'pr' && REPO.exec(text)?.[1].toLowerCase();
    if (repo && named && named !== repo) id.repo = named;
    text = text.replace(rule[1], rule[2]);
  }
  const parts = cut(text);
  /** @type {Query} */
  const query = { text, parts, key: keyOf(parts), words: [], phrases: [], quoted: false, id, subjects };

  // A quote that is not closed yet runs to the end.
  const quotes = [...text.matchAll(/["“”„«»]/g)].map((match) => match.index);
  query.quoted = quotes.length > 0;
  const quotesBefore = (/** @type {Part} */ part) => quotes.filter((at) => at < part.start).length;
  for (const group of groups(parts, (a, b) => quotesBefore(a) === quotesBefore(b) &&
    (quotesBefore(b) % 2 === 1 || b.joined || (a.solo && b.solo && b.start <= a.end))).slice(0, MAX_WORDS)) {
    const terms = group.map((part) => part.term.slice(0, MAX_TERM));
    const [{ start, solo }, { end }] = [group[0], group[group.length - 1]];
    if (solo || quotesBefore(group[0]) % 2 === 1) {
      query.phrases.push(terms);
      continue;
    }
    const last = /^[._-]?$/.test(text.slice(end)) && !/\s$/.test(typed);
    const exact = id && id.sort !== 'flag';
    query.words.push({
      term: keyOf(group, MAX_TERM), parts: terms, start, end,
      open: !exact && (last || terms.length > 1),
      loose: !id && terms.length === 2 && /^[^_]+-/.test(text.slice(start, end)),
    });
  }
  const telling = query.words.filter((word) => !FILLERS.has(word.term));
  if (telling.length > 0) query.words = telling;
  return query;
}

/**
 * @param {Part[]} parts
 * @param {(a: Part, b: Part) => boolean} together
 */
function groups(parts, together) {
  /** @type {Part[][]} */
  const all = [];
  parts.forEach((part, i) => {
    if (i > 0 && together(parts[i - 1], part)) all[all.length - 1].push(part);
    else all.push([part]);
  });
  return all;
}
