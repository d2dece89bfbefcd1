// Words that a reader and a release note use for the same trouble. They are of software
// in general, and name nothing of one project. This is loaded only when a query needs it.

import { stem } from './search-text.js';

/** Each word stands for all its forms, and each of a query's relatives loads a file. */
const GROUPS = `
  crash panic segfault sigsegv segmentation
  nil null
  hang stuck deadlock freeze forever indefinitely block
  slow latency performance speed delay faster duration throughput
  memory ram oom leak
  wrong incorrect inaccurate misleading erroneous improper correct
  ignore honor honour respect skip
  missing absent empty omit lost lose
  fail error broken break unable
  reject refuse deny forbid forbidden disallow
  invalid malformed bad corrupt
  delete remove cleanup clean purge
  stale old outdated leftover orphan obsolete
  duplicate twice repeat multiple
  spam flood noisy spurious excessive unnecessary constantly
  restart reboot recreate
  start launch boot initialize
  stop terminate kill shutdown exit
  finish complete done
  change edit modify update
  show display print report output
  disable off
  timeout deadline expire
  big large huge many
  limit exceed maximum
  drop reset disconnect interrupt close
  flap churn transient intermittent flaky
  overwrite override overwritten replace
  permission privilege unauthorized
  directory dir folder
  certificate cert
  config setting
  statistics stats
  argument arg parameter param
  environment env
  database db
  vm virtual
`.trim().split('\n').map((line) => line.trim().split(' '));

/**
 * Returns the other words of a word's group.
 * @param {string} word
 */
export function relatives(word) {
  const same = (/** @type {string} */ other) => stem(other) === stem(word);
  return GROUPS.find((group) => group.some(same))?.filter((other) => !same(other)) ?? [];
}
