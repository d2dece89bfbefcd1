// Which files of a folder are read, going by their names.

export const DATA_NAME = /\.(ya?ml|json)$/i;
const PROSE_NAME = /\.(md|rst|adoc|txt|html|png|jpe?g|gif|svg|pdf)$|^(licen[cs]e|notice|readme|owners|copying)/i;
const READABLE_NAME = /\.(ya?ml|json|sh|bash|service|conf|env|rules?|alerts?|config)$|^[^.]*$/i;

export const IS_FOREIGN = 'files with this ending are not read';

/** @param {string} name */
export function sort(name) {
  if (!DATA_NAME.test(name) && PROSE_NAME.test(name)) return 'prose';
  return READABLE_NAME.test(name) ? 'readable' : 'foreign';
}

/**
 * Returns the path that a file means by a relative one.
 * @param {string} file
 * @param {string} path
 */
export function beside(file, path) {
  const names = file.split('/').slice(0, -1);
  for (const name of path.split('/')) {
    if (name === '..') names.pop();
    else if (name && name !== '.') names.push(name);
  }
  return names.join('/');
}

/** @param {string} name */
export const isPassedFolder = (name) => name.startsWith('.') || name === 'node_modules';
