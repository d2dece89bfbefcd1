// What a mistyped address may have meant. Every guess is a list of path elements
// below the site's root, so no guess can lead off the site.

/** @typedef {{releases: {version: string, url: string}[], api_versions: string[]}} SiteData */

/** Other names of the site's folders. @type {Map<string, string>} */
const folders = new Map(Object.entries({
  pull: 'pr', pulls: 'pr', prs: 'pr', issue: 'pr', issues: 'pr', merge_requests: 'pr',
  release: 'releases', tag: 'releases', sig: 'sigs', area: 'areas', author: 'authors', kep: 'keps',
  gate: 'gates', flag: 'flags', metric: 'metrics', cve: 'cves', dependency: 'dependencies',
}));

/** What people put before a name in each folder. @type {Map<string, RegExp>} */
const prefixes = new Map(Object.entries({ sigs: /^sig[- ]/, keps: /^kep-?0*/, flags: /^-+/, authors: /^@/ }));

/**
 * Splits a path, less the sub-path, into lower-case elements under the folders' real names.
 * @param {string} path
 */
export function elements(path) {
  let decoded = path;
  try {
    decoded = decodeURIComponent(path);
  } catch {
    // Guess from the address as it is.
  }
  const parts = decoded.toLowerCase().replace(/(\/index)?\.html?$|[.,;:)\]]+$/, '').split(/[/\\]/).filter((part) => !/^\.*$/.test(part));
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
 * Lists the pages that an address may have meant, the likeliest first.
 * @param {string[]} parts
 * @param {() => Promise<SiteData>} siteData
 * @returns {Promise<string[][]>}
 */
export async function guesses(parts, siteData) {
  const [folder = '', name = '', ...rest] = parts;
  const found = [parts];
  const number = prNumber(parts);
  if (number) found.push(['pr', number]);
  const prefix = prefixes.get(folder);
  if (prefix && name) found.push([folder, name.replace(prefix, '').replaceAll(' ', '-'), ...rest]);
  if (folder === 'cves' && name) found.push([folder, `cve-${name}`]);
  if (folder === 'releases' && name) found.push(...releases(name, await siteData()));
  if (folder === 'api' && name) found.push(...api(parts.slice(1), await siteData()));
  if (parts.length === 1) {
    for (const [home, start] of prefixes) {
      if (start.test(folder)) found.push([home, folder.replace(start, '')]);
    }
    if (folder.startsWith('cve-')) found.push(['cves', folder]);
    if (/^v?\d/.test(folder)) found.push(...releases(folder, await siteData()));
  }
  return found;
}
