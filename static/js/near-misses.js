// What a mistyped address may have meant. Every guess is a list of path elements
// below the site's root, so no guess can lead off the site.

/**
 * @typedef {{releases: {version: string, url: string}[], api_versions: string[]}} SiteData
 * @typedef {{id: string, folder?: string}} Kind A class of the search index; those of things have a folder.
 */

/** What repositories call the pages that have a page here. @type {Map<string, string>} */
const folders = new Map(Object.entries({
  pull: 'pr', pulls: 'pr', prs: 'pr', issue: 'pr', issues: 'pr', merge_requests: 'pr', release: 'releases', releases: 'releases', tag: 'releases', tags: 'releases',
}));

/**
 * Splits a path, less the sub-path, into lower-case elements under the folders' real names.
 * A path that was pasted from the site's repository loses all up to the repository's name.
 * @param {string} path
 * @param {string} [repo] That name, if it is known. Its owner does not count, since projects move.
 */
export function elements(path, repo) {
  let decoded = path;
  try {
    decoded = decodeURIComponent(path);
  } catch {
    // Guess from the address as it is.
  }
  const parts = decoded.toLowerCase().replace(/(\/index)?\.html?$|[.,;:)\]]+$/, '').split(/[/\\]/).filter((part) => !/^(\.*|-)$/.test(part));
  parts.splice(0, parts.findLastIndex((part, i) => (repo ? part === repo : i === 1) && folders.has(parts[i + 1])) + 1);
  if (parts[0] === 'releases' && parts[1] === 'tag') parts.shift();
  return parts.map((part, i) => (i === 0 && folders.get(part)) || part);
}

/**
 * Returns the number of the PR that an address names, or undefined.
 * @param {string[]} parts
 */
export function prNumber(parts) {
  const name = parts[0] === 'pr' ? parts[1] : parts.length === 1 ? parts[0] : '';
  return name?.match(/^(?:pr-?|#)?0*([1-9]\d{0,9})$/)?.[1];
}

/**
 * Returns the same text for 1.30.2, v1.30.2 and v1-30-2, and for rc.1, rc-1 and rc1.
 * @param {string} version
 */
function spelling(version) {
  return version.toLowerCase().replace(/^v/, '').match(/\d+|[a-z]+/g)?.join('.') ?? '';
}

/**
 * @param {string} name
 * @param {SiteData} site
 * @returns {string[][]}
 */
function releases(name, site) {
  const wanted = spelling(name);
  const exact = site.releases.filter((release) => [wanted, wanted.replace(/\.0$/, '')].includes(spelling(release.version)));
  const line = wanted.match(/^(\d+\.\d+)(\.x)?$/);
  return [...exact.map((release) => elements(release.url)), ...(line ? [['releases', `v${line[1]}.x`]] : [])];
}

/**
 * A type in a version that lacks it is in the newest version that has it.
 * @param {string[]} parts After "api".
 * @param {SiteData} site
 * @returns {string[][]}
 */
function api([version = '', ...rest], site) {
  const wanted = spelling(version);
  const line = wanted.split('.').slice(0, 2).join('.');
  const loaded = [wanted, `${wanted}.0`, line].flatMap((name) => site.api_versions.filter((known) => spelling(known) === name));
  return [...loaded.map((name) => ['api', name.toLowerCase(), ...rest]), ['api', 'latest', ...rest], ['api', 'latest', version, ...rest]];
}

/**
 * A thing may be written with its kind before its name or without, and a SIG's line as any version in it.
 * @param {string[]} parts
 * @param {Kind} kind
 * @returns {string[][]}
 */
function things(parts, { id, folder = '' }) {
  const lead = new RegExp(`^(?:${id}(?:[- ]|(?=\\d))0*|[-@]+)`);
  const alone = parts.length === 1 && lead.test(parts[0]);
  if (!folder || !(alone || [id, folder].includes(parts[0]))) return [];
  const [name = '', ...rest] = alone ? parts : parts.slice(1);
  const line = rest.length === 1 && /^v?(\d+\.\d+)/.exec(rest[0])?.[1];
  const names = name ? [name, name.replace(lead, '').replaceAll(' ', '-'), `${id}-${name}`] : [''];
  return (line ? [[`v${line}.x`], []] : [rest]).flatMap((below) => names.map((key) => [folder, key, ...below]));
}

/**
 * Lists the pages that an address may have meant, the likeliest first.
 * @param {string[]} parts
 * @param {() => Promise<SiteData>} siteData
 * @param {() => Promise<Kind[]>} kinds
 * @returns {Promise<string[][]>}
 */
export async function guesses(parts, siteData, kinds) {
  const [folder = '', name = ''] = parts;
  const number = prNumber(parts);
  if (number) return [parts, ['pr', number]];
  if (folder === 'releases') return [parts, ...(name ? releases(name, await siteData()) : [])];
  if (folder === 'api') return [parts, ...(name ? api(parts.slice(1), await siteData()) : [])];
  if (parts.length === 1 && /^v?\d/.test(folder)) return [parts, ...releases(folder, await siteData())];
  return [parts, ...(await kinds()).flatMap((kind) => things(parts, kind))];
}
