// Reads shell scripts, files of variables and unit files.

import { ASSIGNMENT, fields, programName, readCommand, readFlags } from './command.js';
import { UNIT_START, firstLine, readEmbedded } from './document.js';
import { flagName } from './rules.js';
import { Shell } from './shell.js';

/** @import { Origin, Reader, Word } from './read.js' */

const UNIT_COMMAND = /^\s*(?:Exec\w+\s*=\s*[-@+!:]*|Environment\s*=)/;
const VARIABLE = /^\$\{?(\w+)(?:\[[@*]\]|:-)?\}?$/;
const DECLARES = /^(?:export|local|readonly|declare|-[arx])$/;

/** @param {Word} word */
const isFlag = (word) => word.text.startsWith('--');

/**
 * @param {Reader} r
 * @param {string} text
 * @param {Origin} at
 * @param {boolean} sure It is a script, so what cannot be read of it is listed.
 */
export function readScript(r, text, at, sure) {
  const [, first] = firstLine(text);
  const shell = new Shell(UNIT_START.test(first) || UNIT_COMMAND.test(first) ? unitAsScript(text) : text, at);
  shell.list('', 0);
  if (shell.unclosed && sure) r.skip(shell.unclosed, 'a quote or bracket is not closed');
  const variables = readVariables(r, shell.commands);
  const expanded = new Set();
  /** @type {(program: string, args: Word[]) => Word[]} */
  const expand = (program, args) => args.flatMap((word) => {
    const name = VARIABLE.exec(word.text)?.[1];
    if (!name) return word;
    const id = `${program} ${name}`;
    return !expanded.has(id) && expanded.add(id) ? (variables.get(name)?.flat() ?? []) : [];
  });
  for (const words of shell.commands) {
    if (sure && isFlag(words[0]) && words.some((word) => isWatched(r, word))) r.skip(words[0].at, 'no program stands before these flags');
    readCommand(r, words, expand);
  }
  // A backslash or a variable is escaped to get through a here-document.
  for (const body of shell.hereDocuments) readEmbedded(r, '', { ...body, text: body.text.replace(/\\(\\ *\n|\$)/g, '$1') });
}

/**
 * Reports whether a word is a flag that would matter to some program.
 * @param {Reader} r
 * @param {Word} word
 */
function isWatched({ rules }, { text }) {
  const name = flagName(text.split('=', 1)[0]);
  return name === rules.gateFlag || rules.programs.some((program) => rules.rules.get(`flag ${program} ${name}`)?.length);
}

/**
 * Returns all that is ever assigned to each variable. One that is named after a
 * program, as KUBELET_EXTRA_ARGS is, holds that program's flags.
 * @param {Reader} r
 * @param {Word[][]} commands
 */
function readVariables(r, commands) {
  /** @type {Map<string, Word[][]>} */
  const variables = new Map();
  for (const words of commands) {
    for (const word of words) {
      const [lead, name] = ASSIGNMENT.exec(word.text) ?? [];
      if (!lead) {
        if (DECLARES.test(word.text)) continue;
        break;
      }
      let value = fields({ text: word.text.slice(lead.length), at: word.at });
      if (word === words[0] && words[1] && isFlag(words[1])) value = value.concat(words.slice(1)); // a file of variables needs no quotes
      if (!variables.get(name)?.push(value)) variables.set(name, [value]);
      for (const program of r.rules.programs) {
        if (programName(name).startsWith(`${program}-`) && value.some(isFlag)) readFlags(r, program, value);
      }
    }
  }
  return variables;
}

/**
 * Keeps the commands and variables of a systemd unit, each on its line.
 * @param {string} text
 */
function unitAsScript(text) {
  let continued = false;
  return text.split('\n').map((whole) => {
    let line = whole.trim();
    if (!continued) line = UNIT_COMMAND.test(line) ? line.replace(UNIT_COMMAND, '') : '';
    else if (/^[#;]/.test(line)) line = '\\';
    continued = line.endsWith('\\');
    return line;
  }).join('\n');
}
