// Reads shell scripts, files of variables and unit files.

import { ASSIGNMENT, isFlag, programName, readCommand, readFlags, readHandedOn, watches } from './command.js';
import { OBJECT_LINE, UNIT_START, firstLine, readEmbedded } from './document.js';
import { Shell } from './shell.js';
import { readVariables } from './variables.js';

/** @import { Origin, Reader, Word } from './read.js' */

const UNIT_COMMAND = /^\s*(?:Exec\w+\s*=\s*[-@+!:]*|Environment\s*=)/;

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
  const owner = ownerOf(r, shell.commands);
  const variables = readVariables(r, shell.commands, owner);
  for (const words of shell.commands) {
    if (isFlag(words[0]) && owner) readFlags(r, owner, words);
    else if (isFlag(words[0]) && sure && words.some((word) => isWatched(r, word))) r.skip(words[0].at, 'no program stands before these flags');
    readHandedOn(r, words);
    readCommand(r, words, variables);
    for (const word of words) if (OBJECT_LINE.test(word.text) && !ASSIGNMENT.test(word.text)) readEmbedded(r, '', word); // as echo pipes it to kubectl
  }
  // A backslash or a variable is escaped to get through a here-document.
  for (const body of shell.hereDocuments) readEmbedded(r, '', { ...body, text: body.text.replace(/\\(\\ *\n|\$)/g, '$1') });
}

/**
 * Reports whether a word is a flag that would matter to some program.
 * @param {Reader} r
 * @param {Word} word
 */
function isWatched(r, { text }) {
  return r.rules.programs.some((program) => watches(r, program, text));
}

/**
 * Returns the program that a file is named after, if it holds only flags and variables, as /etc/default/kubelet does.
 * @param {Reader} r
 * @param {Word[][]} commands
 */
function ownerOf(r, commands) {
  const [name] = programName(r.file).split('.');
  return r.depth === 0 && r.rules.programs.includes(name) && commands.every(([first]) => isFlag(first) || ASSIGNMENT.test(first.text)) ? name : '';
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
