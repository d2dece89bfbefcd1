// Reads what was typed: an id, or words and phrases, and the names among them.

import { MAX_TERM, cut, keyOf } from './search-text.js';

const MAX_LENGTH = 500;
const MAX_WORDS = 24;
/** A query of more words than this needs no help from guesses, each of which loads files. */
export const FEW_WORDS = 3;

/** Words that no hit need have, though one that has them is a little better. */
const MINOR = new Set('after again any because been before but can cannot could do does have if into its never no not should than then there they when where which while would'.split(' '));
/** Words of a reader's question, which say nothing of the text that answers it. */
const SPOKEN = new Set(('although am anymore aren couldn did didn doesn don even get gets getting got i isn just me my our please really s seems so ' +
  'somehow still suddenly t though too very wasn we what who why won you your').split(' '));
/** Words that no hit need have: those, and the ones that say nothing of a subject. */
const FILLERS = new Set([...MINOR, ...SPOKEN, ...'a about an and are as at be by for from had has how in is it of on or that the this to was were will with'.split(' ')]);

/**
 * @typedef {import('./search-text.js').Part} Part
 * @typedef {import('./search-index.js').Class} Class
 * @typedef {import('./search-index.js').Manifest} Manifest
 *
 * @typedef {object} Word A word, or a name of several parts such as retryLimit.
 * @property {string} term
 * @property {string[]} parts
 * @property {number} start In the query's text.
 * @property {number} end
 * @property {boolean} open It may be the start of a longer word.
 * @property {boolean} loose Its parts may stand apart, as those of "read-only" may.
 * @property {boolean} needed No hit may lack it.
 *
 * @typedef {object} Id Something that exists or does not. It is never corrected.
 * @property {Class} type
 * @property {string} name As the site writes it.
 * @property {boolean} [bare] It is a number alone, which texts may have for other reasons.
 * @property {string} [repo] That of a PR, if it is not the site's.
 *
 * @typedef {object} Subject A name inside a longer query, such as the gate of "FastWidgets=true".
 * @property {string} name
 * @property {Class[]} types The classes of records that it may name.
 * @property {boolean} [aside] The query is about more than this name.
 *
 * @typedef {object} Query
 * @property {string} text
 * @property {Part[]} parts
 * @property {Word[]} words Those outside quotes that tell something.
 * @property {string[]} minor The fillers that tell a little.
 * @property {string[][]} phrases
 * @property {boolean} quoted
 * @property {boolean} pasted It is a line of a log or an error message.
 * @property {Id} [id]
 * @property {Subject[]} subjects
 */

/** @type {Class} */
const RELEASE = { id: 'release', label: '', one: 'release', count: 0 };
/** @param {Manifest} manifest The class whose names are numbers; every index lists it. */
const numbered = ({ classes }) => /** @type {Class} */ (classes.find(({ prefix }) => prefix === '#'));
/** @param {Id | undefined} id */
export const isNumber = (id) => id?.type.prefix === '#';

/** The name of the repository in a pasted URL or in owner/name#1. Its owner does not count, since projects move. */
const REPO = /([\w.-]+)(?:\/(?:-\/)?(?:pulls?|issues|merge_requests)\/|(?<=\/[\w.-]+)[#!])\d/;
const NUMBER = /^(?:\S*\/(?:pulls?|pr|issues|merge_requests)\/(\d+)(?:[/?#]\S*)?|(?:[\w.-]+\/[\w.-]+)?[#!](\d+)|(?:pr|mr|pull|(?:pull|merge)[ -]request|issue)[ -]?[#!]?(\d+)|(\d+))$/i;

/**
 * Reads a text that is one id, by what the manifest says of each kind of thing.
 * @param {string} written
 * @param {Manifest} manifest
 * @returns {Id | undefined}
 */
function readId(written, manifest) {
  const text = written.replace(/^[([]+|[.,;:!?)\]]+$/g, '').replace(/^[–—]/, '--');
  for (const type of manifest.classes) {
    const { id, numbers, addresses = [], prefix } = type;
    const address = addresses.find((start) => text.includes(start));
    const match = address ? /^0*(\d+)(?:[/?#]\S*)?$/.exec(text.split(address)[1])
      : numbers && new RegExp(`^(?:https?:\\S*[/=])?${id}[ #-]*0*(\\d+(?:[ -]\\d+){${numbers - 1}})/?$`, 'i').exec(text);
    if (match && !(address && /\s/.test(text))) return { type, name: `${id.toUpperCase()}-${match[1].replace(' ', '-')}` };
    const name = !numbers && prefix && prefix !== '#' && text.startsWith(prefix) && /^(\w[\w[\].-]*)(?:=.*)?$/.exec(written.slice(written.search(/\w/)))?.[1];
    if (name) return { type, name: prefix + name.replace(/\.$/, '') };
  }
  const number = NUMBER.exec(text);
  const repo = REPO.exec(text)?.[1].toLowerCase();
  if (number) return { type: numbered(manifest), name: `#${number.slice(1).join('')}`, bare: Boolean(number[4]), repo: manifest.repo && repo !== manifest.repo ? repo : undefined };
  const version = /^(?:\S*\/releases\/(?:tag\/)?)?v?(\d+\.\d+\.\d+(?:[-+][\w.+-]+)?)\/?$/i.exec(text);
  return version ? { type: RELEASE, name: `v${version[1]}` } : undefined;
}

/** How the names of things are pasted from a command line, a manifest or a dashboard. */
const PASTED_NAMES = [
  /(?:^|=["']?|,\s*)(-?\w[\w.-]*)(?=\s*=|:\s*(?:true|false)\b)/g,
  /^(@?[^\s@="]+)(?:@|==)\S*$/g,
  /^([^\s"/]+\/\S+)\s+v\d\S*(?:\s+\/\/.*)?$/g,
  /^([\w:]+)[{[]/g,
  /^([\w:]+)_(?:bucket|sum|count)(?:$|[{[])/g,
];

/**
 * Returns a text less the fillers at its ends and the words there that say what sort of
 * thing it is, as in "the SidecarContainers feature gate", and the classes that those mean.
 * @param {string} text
 * @param {Class[]} classes
 */
function core(text, classes) {
  const words = text.replace(/[?!]+$/, '').split(/\s+/);
  let types = classes;
  for (const at of [0, -1, 0]) {
    for (let word; words.length > 1 && (word = words.at(at)?.toLowerCase().replace(/'s$|:$/, '')); words.splice(at, 1)) {
      const labelled = types.filter(({ label }) => label.toLowerCase().split(' ').includes(word));
      if (labelled.length > 0) types = labelled;
      else if (!FILLERS.has(word)) break;
    }
  }
  return { name: words.join(' '), types };
}

/** A word that is written as a name in code, or as an id. */
const NAME_LIKE = /[a-z][A-Z]|\w[_.][a-z]|^(?:--|[@#])\w|[-/]\d|^\d{4}/;

/**
 * @param {string} text
 * @param {Manifest} manifest
 * @returns {Subject[]}
 */
function subjectsOf(text, manifest) {
  const { classes } = manifest;
  // With no dash at all, "type=LoadBalancer" more likely sets a field than a flag.
  const things = (/** @type {string} */ name) => classes.filter(({ one, code, prefix }) => one && code && (!prefix || name.includes('-')));
  const words = text.split(/\s+/).map((word) => word.replace(/^[`'([]+|[`'.,;:!?)\]]+$/g, ''));
  return [
    ...PASTED_NAMES.flatMap((pattern) => [...text.matchAll(pattern)].map(([, name]) => ({ name, types: things(name), aside: words.length > 4 }))),
    ...(words.length > 1 ? [core(text.replace(/^apiVersion:/i, 'package'), classes)] : []),
    ...words.filter((word) => words.length > 1 && NAME_LIKE.test(word)).map((word) => {
      const id = readId(word, manifest);
      return id?.repo ? { name: '', types: [] } : { name: id?.name ?? word, types: id ? [id.type] : classes.filter(({ code }) => code), aside: true };
    }),
  ].slice(0, MAX_WORDS);
}

/** What a log puts around a message, and what differs each time. */
const PARTICULARS = new RegExp([
  /\b[IWEF]\d{4} |"\w+":|(?<![\w-])[a-z]+="/, // a level and date; the keys of a structured log
  /[\w./-]+\.\w+:\d+\]?/, // a place in the source
  /\b[\w.:-]*\d[\w.:-]*\d[\w.:-]*\d[\w.:-]*\d[\w.:-]*/, // times, addresses and hashes
  /(?<![\w.-])(?:\d\d?|x\d+|0x\w+|(?:\d+(?:ms|[smhd]))+)(?![\w.])/, // counts and durations
].map(({ source }) => source).join('|'), 'g');

/** @param {string} text */
const isPasted = (text) => /^\{\s*"\w+":/.test(text) ||
  (/\S ?: \S|\w="|\d\] |\S {2,}\S+ {2,}\S/.test(text.replace(/(^|\s)"[^"]* [^"]*"/g, '')) && text.split(/\s+/).length > 4);

/**
 * @param {string} typed
 * @param {Manifest} manifest
 * @returns {Query}
 */
export function parse(typed, manifest) {
  const whole = typed.slice(0, MAX_LENGTH).trim().replace(/^`(.*)`$/, '$1');
  const heart = core(whole, manifest.classes);
  const inner = readId(heart.name, manifest);
  const id = readId(whole, manifest) ?? (inner && (!inner.bare || heart.types.includes(inner.type)) ? inner : undefined);
  const text = isNumber(id) ? id?.name.slice(1) ?? '' : id?.name ?? whole;
  // The quotes of a pasted line are the program's, and are around the reader's own names as often as not.
  const pasted = !id && isPasted(text);
  const parts = cut(pasted ? text.replace(PARTICULARS, (match) => (readId(match, manifest)?.type.numbers ? match : ' '.repeat(match.length))) : text);
  // A quote that is not closed yet runs to the end.
  const quotes = pasted ? [] : [...text.matchAll(/["“”„«»]/g)].map((match) => match.index);
  /** @type {Query} */
  const query = { text, parts, words: [], minor: [], phrases: [], quoted: quotes.length > 0, pasted, id, subjects: subjectsOf(whole, manifest) };
  if (id) query.subjects = query.subjects.filter(({ aside }) => !aside);

  const quotesBefore = (/** @type {Part} */ part) => quotes.filter((at) => at < part.start).length;
  for (const group of groups(parts, (a, b) => quotesBefore(a) === quotesBefore(b) &&
    (quotesBefore(b) % 2 === 1 || b.joined || (a.solo && b.solo && b.start <= a.end)))) {
    const terms = group.map((part) => part.term.slice(0, MAX_TERM));
    const [{ start, solo }, { end }] = [group[0], group[group.length - 1]];
    if (solo || quotesBefore(group[0]) % 2 === 1) {
      query.phrases.push(terms);
      continue;
    }
    const last = /^[._-]?$/.test(text.slice(end)) && !/\s$/.test(typed) && !pasted;
    const written = text.slice(start - Number(text[start - 1] === '#'), end);
    const exact = Boolean(id ? !id.type.code : written[0] === '#' || readId(written, manifest)?.type.numbers);
    query.words.push({
      term: keyOf(group, MAX_TERM), parts: terms, start, end,
      open: !exact && (last || terms.length > 1),
      loose: !id && !exact && terms.length > 1 && !/[A-Z_]/.test(written.slice(1)),
      // In "feature gate NoSuchGate", the other words are no reason for a hit.
      needed: exact || (heart.types !== manifest.classes && written === heart.name),
    });
  }
  const telling = query.words.filter((word, i, all) => !FILLERS.has(word.term) && all.findIndex(({ term }) => term === word.term) === i);
  const small = [...new Set(query.words.map(({ term }) => term))].filter((term) => FILLERS.has(term) && !SPOKEN.has(term));
  // Many small words around few others are more likely copied from a text, and tell which.
  if (telling.length > 0 && telling.length <= FEW_WORDS) query.minor = small.length >= FEW_WORDS ? small : small.filter((term) => MINOR.has(term));
  query.words = (telling.length > 0 ? telling : query.words).slice(0, MAX_WORDS);
  query.phrases.length = Math.min(query.phrases.length, MAX_WORDS);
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
