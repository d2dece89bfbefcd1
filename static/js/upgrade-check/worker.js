// Checks files off the page's thread. Its only request is for the rules.

import { check } from './check.js';
import { read } from './read.js';
import { unpack } from './rules.js';

/** @import { Result } from './check.js' */
/** @import { Input, Usage } from './read.js' */
/** @import { Rules } from './rules.js' */
/**
 * @typedef {{url: string, stamp: string, from: number, to: number, files?: Input[]}} Question Without files, it is about the last ones.
 * @typedef {Result | 'outdated' | 'failed'} Answer
 */

/** @type {Rules | undefined} */
let rules;
/** @type {Usage | undefined} */
let usage;

/**
 * @param {Question} question
 * @returns {Promise<Answer>}
 */
async function answer({ url, stamp, from, to, files }) {
  rules ??= unpack(await (await fetch(url, { cache: 'no-cache' })).json());
  if (rules.stamp !== stamp) return 'outdated';
  if (files || !usage) usage = await read(rules, files ?? []);
  return check(rules, usage, from, to);
}

addEventListener('message', async ({ data }) => postMessage(await answer(data).catch(() => 'failed')));
