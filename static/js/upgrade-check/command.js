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
  + ' nsenter xargs tini dumb-init go-runner hyperkube systemd-run RUN CMD ENTRYPOINT');

const ON = set('true t 1 yes on');
const OFF = set('false f 0 no off');
const MAX_PATH = 4096;
/** How many columns ps prints before a command. */
const PS_COLUMNS = 10;
/** How far into a command its launcher may stand, as in "sudo -E minikube". */
const LAUNCHER_WORDS = 4;
/** The options of ssh whose value is the next word. */
const SSH_OPTION = /^-[A-Za-z46]*[BbcDEeFIiJLlmOoPpQRSWw]$/;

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
  if (!runs(r, words, variables)) unplaced(r, words);
}

/**
 * Follows a command to the program that it runs, and reports whether it got there.
 * @param {Reader} r
 * @param {Word[]} words
 * @param {Variables} variables
 * @returns {boolean}
 */
function runs(r, words, variables) {
  let wrapped = false;
  for (const [i, { text }] of words.entries()) {
    const program = programName(text);
    if (WRAPPERS.has(text) || ASSIGNMENT.test(text)) {
      wrapped = true;
    } else if (text.startsWith('-')) {
      if (!wrapped) return false;
    } else if (r.rules.programs.includes(program)) {
      readFlags(r, program, variables.expand(program, words.slice(i + 1)));
      return true;
    } else if (SHELLS.has(program)) {
      const script = words.find((_, at) => at > i && isShort(words[at - 1].text) && words[at - 1].text.includes('c'));
      return script !== undefined && runsScript(r, script);
    } else if (ENGINES.has(program)) {
      return runs(r, inEngine(r, words.slice(i + 1)), variables);
    } else if (program === 'ssh') {
      const rest = overSSH(words.slice(i + 1));
      return rest.length === 1 ? runsScript(r, rest[0]) : !rest.some((word) => programName(word.text) === program) && runs(r, rest, variables);
    } else if (WRAPPERS.has(program)) {
      wrapped = true;
    } else if (!wrapped || (!isShort(words[i - 1].text) && /[^\dsmh]/.test(text))) {
      return false; // it is no value of a wrapper's option, nor a duration
    }
  }
  return false;
}

/**
 * @param {Reader} r
 * @param {Word} script
 */
function runsScript(r, { text, at }) {
  r.nested(at, () => readScript(r, text, at, true));
  return true;
}

/**
 * Returns the command among the arguments of ssh.
 * @param {Word[]} args
 */
function overSSH(args) {
  let host = false;
  for (let i = 0; i < args.length; i++) {
    if (SSH_OPTION.test(args[i].text)) i++;
    else if (args[i].text.startsWith('-')) continue;
    else if (host) return args.slice(i);
    else host = true;
  }
  return [];
}

/**
 * Lists words that could not be followed, if they name a known program and then a flag that would matter to it.
 * @param {Reader} r
 * @param {Word[]} words
 */
function unplaced(r, words) {
  let [program, before] = ['', ''];
  for (const word of words) {
    for (const field of fields(word)) {
      const text = trim(field.text.replace(ASSIGNMENT, ''), '[],"\'');
      const isValue = /^--[^=]+$/.test(before) || text.includes(':/');
      before = text;
      if (!text.startsWith('-')) {
        if (!isValue && r.rules.programs.includes(programName(text))) program = programName(text);
      } else if (program && watches(r, program, text)) {
        r.skip(word.at, `it is not clear whether ${program} gets these flags`);
        return;
      }
    }
  }
}

/**
 * Reports whether a flag, with or without its value, would matter to a program.
 * @param {Reader} r
 * @param {string} program
 * @param {string} text
 */
export function watches({ rules }, program, text) {
  const name = flagName(text.split('=', 1)[0]);
  return name === rules.gateFlag || Boolean(rules.rules.get(`flag ${program} ${name}`)?.length);
}

/**
 * Reads the flags and gates that any program takes for a known one, as k3s does with
 * --kubelet-arg=a=b and minikube with --extra-config=kubelet.a=b.
 * @param {Reader} r
 * @param {Word[]} words
 */
export function readHandedOn(r, words) {
  for (const [i, { text, at }] of words.entries()) {
    if (!isFlag(words[i])) continue;
    const [flag] = text.split('=', 1);
    let value = flag === text ? words[i + 1] : { text: text.slice(flag.length + 1), at };
    if (!value) continue;
    let place = placeAt(r.rules, [], placeKey(flag));
    for (const name of words.slice(0, Math.min(i, LAUNCHER_WORDS)).map((launcher) => programName(launcher.text))) {
      if (!r.rules.programs.includes(name)) place ??= placeAt(r.rules, [name], placeKey(flag));
    }
    const dot = value.text.indexOf('.');
    if (!place && dot >= 0) {
      place = placeAt(r.rules, [placeKey(flag)], placeKey(value.text.slice(0, dot)));
      if (!place?.under.length) continue; // the flag has no part in it
      value = { ...value, text: value.text.slice(dot + 1) };
    }
    if (value.text && place?.holds === 'flags') readFlags(r, place.program ?? '', asFlags(value));
    if (value.text && place?.holds === 'gates') {
      r.count('gateLists');
      readGates(r, value);
    }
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
  if (end >= 0) {
    unplaced(r, args.slice(end));
    args = args.slice(0, end); // the rest is another program's
  }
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
