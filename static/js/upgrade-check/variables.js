// The variables of a script or a container, and the flags that they hold.

import { ASSIGNMENT, fields, isFlag, programName, readFlags, readHandedOn } from './command.js';

/** @import { Reader, Word } from './read.js' */

/** A word that is a variable, or a flag whose value is one. */
const VARIABLE = /^(--[\w-]+=)?\$[{(]?(\w+)(?:\[[@*]\]|:-)?[})]?$/;
/** Words that may stand before an assignment. What echo prints is on its way to a file of variables. */
const DECLARES = /^(?:export|local|readonly|declare|echo|printf|-[aenrx])$/;
const MAX_GIVEN = 100;

export class Variables {
  /** @type {Map<string, {values: Word[][], given: Set<string>}>} All that is ever assigned, and the programs and flags that have had it. */
  #assigned = new Map();

  /**
   * @param {string} name
   * @param {Word[]} value
   */
  set(name, value) {
    if (!this.#assigned.get(name)?.values.push(value)) this.#assigned.set(name, { values: [value], given: new Set() });
  }

  /**
   * Returns what a program's arguments stand for. It gives each variable once, so that its work stays in line with the text.
   * @param {string} program
   * @param {Word[]} args
   */
  expand(program, args) {
    return args.flatMap((word) => {
      const [, flag = '', name] = VARIABLE.exec(word.text) ?? [];
      const variable = name && this.#assigned.get(name);
      if (!variable) return word;
      if (variable.given.has(program + flag) || variable.given.size >= MAX_GIVEN) return [];
      variable.given.add(program + flag);
      return variable.values.flat().map(({ text, at }) => ({ text: flag + text, at }));
    });
  }
}

/**
 * Reads the assignments of a script. A variable that is named after a program, as
 * KUBELET_EXTRA_ARGS is, holds that program's flags; any other, those of the file's owner.
 * @param {Reader} r
 * @param {Word[][]} commands
 * @param {string} owner
 */
export function readVariables(r, commands, owner) {
  const variables = new Variables();
  for (const words of commands) {
    for (const word of words) {
      const [lead, name] = ASSIGNMENT.exec(word.text) ?? [];
      if (!lead) {
        if (DECLARES.test(word.text)) continue;
        break;
      }
      let value = fields({ text: word.text.slice(lead.length), at: word.at });
      if (word === words[0] && words[1] && isFlag(words[1])) value = value.concat(words.slice(1)); // a file of variables needs no quotes
      variables.set(name, value);
      if (!value.some(isFlag)) continue;
      readHandedOn(r, value);
      const program = r.rules.programs.findLast((known) => programName(name).startsWith(`${known}-`)) ?? owner;
      if (program) readFlags(r, program, value);
    }
  }
  return variables;
}
