// Cuts text into terms, exactly as internal/site/search/token.go does for the index.

export const MAX_TERM = 60;
const MAX_NAME = 200;

/**
 * The smallest piece of text that can be found: a word, a piece of a camelCase
 * name, a dotted number or one character of a script without spaces.
 * @typedef {object} Part
 * @property {string} term
 * @property {number} start In the text as it was given.
 * @property {number} end
 * @property {boolean} joined It continues the name before it, directly or after "_" or "-".
 * @property {boolean} solo It is of a script without spaces.
 */

const ACCENTS = /[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u064b-\u065f\ufe00-\ufe0f\xad]/g;
const SOLO = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\u{20000}-\u{3ffff}]/u;

// The rules are written over a text's shape, which has a letter for each character:
// A for a capital, a for another letter, 0 for a digit, S for a solo character.
const PART = /S|[vV]?0+(?:\.0+)+|[Aav0V](?:[av]|(?<=0)0|(?!0+\.0)0|(?<=[AV])[AV](?![av]{2}))*/g;

/** @type {Record<string, string>} */
const PLAIN_LETTERS = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ' };

/** @param {string} c */
function shapeOf(c) {
  if (c >= 'a' && c <= 'z') return c === 'v' ? c : 'a';
  if (c >= '0' && c <= '9') return '0';
  if (c === 'V' || !/[\p{L}\p{M}\p{N}]/u.test(c)) return c.length > 1 ? ' ' : c;
  if (SOLO.test(c)) return 'S';
  return /\p{Lu}/u.test(c) ? 'A' : 'a';
}

/** @param {string} c */
function spell(c) {
  c = c.toLowerCase();
  return c.length > 1 ? '~' + c.codePointAt(0)?.toString(36) : (PLAIN_LETTERS[c] ?? c);
}

/**
 * @param {string} text
 * @returns {Part[]}
 */
export function cut(text) {
  const characters = [];
  const offsets = [];
  let offset = 0;
  for (const original of text) {
    for (const c of original < '\x80' ? original : original.normalize('NFKD').replace(ACCENTS, '')) {
      characters.push(c);
      offsets.push(offset);
    }
    offset += original.length;
  }
  offsets.push(offset);

  const shape = characters.map(shapeOf).join('');
  const parts = [];
  let joinAt = -2;
  for (const { 0: match, index } of shape.matchAll(PART)) {
    const end = index + match.length;
    const solo = match === 'S';
    const term = characters.slice(/^v0+\./i.test(match) ? index + 1 : index, end).map(spell).join('');
    const joined = !solo && (index === joinAt || (index - 1 === joinAt && '_-'.includes(shape[joinAt])));
    parts.push({ term, start: offsets[index], end: offsets[end], joined, solo });
    joinAt = solo ? -2 : end;
  }
  return parts;
}

/**
 * Runs parts together, so that "PodSpec.hostAliases" and "pod spec host aliases" are one key.
 * @param {Part[]} parts
 */
export const keyOf = (parts, limit = MAX_NAME) => parts.map((part) => part.term).join('').slice(0, limit);

/**
 * English endings, in the order in which they come off. What is left is the start of
 * every form, less a last "i" or "e", so that all forms stand together in the index.
 * @type {[RegExp, string][]}
 */
const ENDINGS = [
  [/(..)ie[sd]$/, '$1y'],
  [/(ss|x|ch|sh|[^aeiou]us)es$|(..[^su])s$/, '$1$2'],
  [/^(u|a)(s|g)(?:ed|ing)$/, '$1$2e'],
  [/([aeiouy].*[^e])ed$|([aeiouy].+|.y)ing$/, '$1$2'],
  [/(.{4})(?:ly|ness)$/, '$1'],
  [/(?!container)^(.{5,}?)(?:at)?(?:er|or|ment)$/, '$1'],
  [/(...[st])ion$/, '$1'],
  [/(...)e$/, '$1'],
  [/(.{5})at$/, '$1'],
  [/(.{4})ur$/, '$1'],
  [/(..([^aeiousfz]))\2$/, '$1'],
  [/(..)y$/, '$1i'],
];

/** @type {Map<string, string>} */
const stems = new Map();

/**
 * Returns what the forms of an English word share: "crash" for crashes, crashed and crashing.
 * @param {string} word
 */
export function stem(word) {
  let found = stems.get(word);
  if (found === undefined) {
    found = /[a-z]{3}$/.test(word) ? ENDINGS.reduce((rest, [ending, kept]) => rest.replace(ending, kept), word) : word;
    stems.set(word, found);
  }
  return found;
}
