// Finds the program of a command line, and its flags and gates.

import { flagName, placeAt, placeKey } from './rules.js';
import { readScript } from './script.js';

/** @import { Reader, Word } from './read.js' */
/** @import { Variables } from './variables.js' */

/** @param {string} words */
const set = (words) => new Set(words.split(' '));

// Programs that run another one, which their arguments name.
export const SHELLS = set('sh bash ash dash zsh');
const ENGINES = set('docker podman nerdctl');
const WRAPPERS = set('if then elif else do while until ! { $ sudo doas env exec command nohup time timeout nice ionice setsid'
  + ' nsenter xargs tini dumb-init go-runner hyperkube');

const ON = set('true t 1 yes on');
const OFF = set('false f 0 no off');
const MAX_PATH = 4096;
/** How many columns ps prints before a command. */
const PS_COLUMNS = 10;

export const ASSIGNMENT = /^([A-Za-z_]\w*)\+?=/;

/**
 * Returns a text less some characters at its ends.
 * @param {string} text
 * @param {string} characters
 */
export function trim(text, characters) {
  let [start, end] = [0, text.length];
  while (start < end && characters.includes(text[start])) start++;
  while (start < end && characters.includes(text[end - 1])) end--;
  return text.slice(start, end);
}

/**
 * Splits a word at its spaces, as a shell does with a variable.
 * @param {Word} word
 * @returns {Word[]}
 */
export function fields({ text, at }) {
  return text.split(/\s+/).filter(Boolean).map((field) => ({ text: trim(field, '"\''), at: { line: at.line, folded: true } }));
}

/** @param {Word} word "--a --b", or one flag less its dashes. */
export const asFlags = (word) => (word.text.startsWith('-') ? fields(word) : [{ text: `--${word.text}`, at: word.at }]);

/** @param {Word} word */
export const isFlag = (word) => word.text.startsWith('--');

/** @param {string} text A path, an image or a variable such as $KUBECTL. */
export function programName(text) {
  if (text.length > MAX_PATH) return '';
  const name = text.split('@')[0].split(/[/\\]/).at(-1)?.split(':')[0] ?? '';
  return trim(name, '${}').replaceAll('_', '-').toLowerCase().replace(/(?:\.exe|-amd64|-arm64)$/, '');
}

/** @param {string} text */
const isShort = (text) => /^-[^-]/.test(text);

/**
 * @param {Reader} r
 * @param {Word[]} words
 * @param {Variables} variables
 */
export function readCommand(r, words, variables) {
  const listed = words.slice(0, PS_COLUMNS + 1)
    .findLastIndex(({ text }, i) => i > 3 && /^[\d:-]+:\d\d$/.test(words[i - 1].text) && r.rules.programs.includes(programName(text)));
  if (listed >= 0) words = words.slice(listed); // a line of ps
  let wrapped = false;
  for (const [i, { text }] of words.entries()) {
    const program = programName(text);
    if (WRAPPERS.has(text) || ASSIGNMENT.test(text)) {
      wrapped = true;
    } else if (text.startsWith('-')) {
      if (!wrapped) return;
    } else if (r.rules.programs.includes(program)) {
      readFlags(r, program, variables.expand(program, words.slice(i + 1)));
      return;
    } else if (SHELLS.has(program)) {
      const script = words.find((_, at) => at > i && isShort(words[at - 1].text) && words[at - 1].text.includes('c'));
      if (script) r.nested(script.at, () => readScript(r, script.text, script.at, true));
      return;
    } else if (ENGINES.has(program)) {
      readCommand(r, inEngine(r, words.slice(i + 1)), variables);
      return;
    } else if (WRAPPERS.has(program)) {
      wrapped = true;
    } else if (!wrapped || (!isShort(words[i - 1].text) && /[^\dsmh]/.test(text))) {
      return; // it is no value of a wrapper's option, nor a duration
    }
  }
}

/**
 * Reads the flags that any program takes for a known one, as k3s does with --kubelet-arg.
 * @param {Reader} r
 * @param {Word[]} words
 */
export function readHandedOn(r, words) {
  for (const [i, { text, at }] of words.entries()) {
    if (!isFlag(words[i])) continue;
    const [flag] = text.split('=', 1);
    const place = placeAt(r.rules, [], placeKey(flag));
    const value = flag === text ? words[i + 1] : { text: text.slice(flag.length + 1), at };
    if (value && place?.holds === 'flags') readFlags(r, place.program ?? '', asFlags(value));
  }
}

/**
 * Returns the arguments of "docker run" from the image or program on that the site knows.
 * @param {Reader} r
 * @param {Word[]} args
 */
function inEngine(r, args) {
  const start = args.findIndex(({ text }, i) => i > 0 && r.rules.programs.includes(programName(text))
    && !text.startsWith('-') && !text.includes(':/') && args[i - 1].text !== '--name');
  return start > 0 && args[0].text === 'run' ? args.slice(start) : [];
}

/**
 * Reads the arguments of a known program.
 * @param {Reader} r
 * @param {string} program
 * @param {Word[]} args
 */
export function readFlags(r, program, args) {
  r.count('commands');
  r.usage.sorts.add(`flag ${program}`);
  const end = args.findIndex(({ text }) => text === '--');
  if (end >= 0) args = args.slice(0, end); // the rest is another program's
  const words = args.map(({ text }) => text).filter((text) => !text.startsWith('-') && text.length < 40).slice(0, 6).join(' ');
  for (const [i, { text, at }] of args.entries()) {
    if (!text.startsWith('-')) continue;
    const [flag] = text.split('=', 1);
    r.use(`flag ${program} ${flagName(flag)}`, at, flag.replace(/^-+/, ''), words);
    const value = flag === text ? args[i + 1] : { text: text.slice(flag.length + 1), at };
    if (value && flagName(flag) === r.rules.gateFlag) readGates(r, value);
  }
}

/**
 * Reads "A=true,B=false". A name may have its component before it, as in "kube:A".
 * @param {Reader} r
 * @param {Word} word
 */
export function readGates(r, { text, at }) {
  r.usage.sorts.add('gate ');
  for (const setting of text.split(',')) {
    const [name] = setting.split('=', 1);
    if (/[${]/.test(name)) r.skip(at, 'a variable holds feature gates, and its value is not in the file');
    else if (name !== setting) readGate(r, { text: name.slice(name.lastIndexOf(':') + 1), at: { line: at.line, folded: true } }, setting.slice(name.length + 1));
  }
}

/**
 * @param {Reader} r
 * @param {Word} word
 * @param {string} value
 */
export function readGate(r, word, value) {
  const [name, setting] = [word.text, value.toLowerCase()].map((text) => trim(text, ' \t\n"\''));
  r.use(`gate ${name.toLowerCase()}`, word.at, name, ON.has(setting) || OFF.has(setting) ? String(ON.has(setting)) : '');
}
