// Reads the objects, fields, containers and places of a parsed document.

import { SHELLS, asFlags, programName, readCommand, readFlags, readGate, readGates, readHandedOn } from './command.js';
import { IS_TEMPLATE, readEmbedded, templated } from './document.js';
import { beside, sort } from './files.js';
import { get, items, pairs, plus, string } from './node.js';
import { readQuery } from './query.js';
import { placeAt, placeKey } from './rules.js';
import { readScript } from './script.js';
import { Shell } from './shell.js';
import { Variables } from './variables.js';

/** @import { Node } from './node.js' */
/** @import { Origin, Reader, Word } from './read.js' */
/** @import { Place } from './rules.js' */

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

/** @param {Node} object */
function appliedVersion(object) {
  try {
    return String(JSON.parse(string(get(get(object, 'metadata'), 'annotations'), LAST_APPLIED) || '{}').apiVersion);
  } catch {
    return '';
  }
}

/** @param {string} text */
function fromBase64(text) {
  const code = text.replace(/\s/g, '');
  try {
    return code.length % 4 ? undefined : new TextDecoder('utf-8', { fatal: true }).decode(Uint8Array.from(atob(code), (c) => c.charCodeAt(0)));
  } catch {
    return undefined;
  }
}

/**
 * Returns the objects of a map. Files that were joined with no "---" between them read as one map.
 * @param {Node} node
 */
function joined(node) {
  const heads = pairs(node).flatMap(([{ value }], i) => (value === 'apiVersion' || value === 'kind' ? 2 * i : []));
  const starts = heads.filter((_, i) => i % 2 === 0).map((start, i) => i && start);
  return starts.map((start, i) => ({ ...node, line: node.content[start].line, content: node.content.slice(start, starts[i + 1]) }));
}

export class Tree {
  /**
   * @param {Reader} r
   * @param {Origin} start
   * @param {boolean} braces It may be a template.
   * @param {boolean} matters What cannot be read of it is listed.
   */
  constructor(r, start, braces, matters) {
    this.r = r;
    this.start = start;
    this.braces = braces;
    this.matters = matters;
  }

  /** @param {Node} node */
  at(node) {
    return plus(this.start, node.line - 1);
  }

  /**
   * @param {Node} node
   * @returns {Word}
   */
  word(node) {
    this.r.spend(1 + node.value.length);
    return { text: node.value, at: node.literal ? plus(this.at(node), 1) : { line: this.at(node).line, folded: true } };
  }

  /** @param {Node | undefined} list */
  words(list) {
    return items(list).filter((node) => node.kind === 'scalar').map((node) => this.word(node));
  }

  /**
   * Reads what may be an object or a list of them. The items of a PodList may leave out their kind.
   * @param {Node} node
   * @param {string} apiVersion
   * @param {string} kind
   */
  root(node, apiVersion, kind) {
    if (!this.r.spend(1)) return;
    const parts = joined(node);
    if (parts.length > 1) {
      for (const part of parts) this.root(part, apiVersion, kind);
      return;
    }
    [apiVersion, kind] = [string(node, 'apiVersion') || apiVersion, string(node, 'kind') || kind];
    const list = kind.endsWith('List') && node.kind !== 'list' ? get(node, 'items') : node;
    if (list?.kind === 'list') for (const item of list.content) this.root(item, apiVersion, kind.replace(/List$/, ''));
    else if (!this.braces || !templated(this.r, [node])) this.whole(node, apiVersion, kind);
    else if (this.matters) this.r.skip(this.at(node), IS_TEMPLATE);
  }

  /**
   * Reads an object, or settings that are none.
   * @param {Node} node
   * @param {string} apiVersion
   * @param {string} kind
   */
  whole(node, apiVersion, kind) {
    if (apiVersion && kind && node.kind === 'map') this.object(node, apiVersion, kind);
    else if (this.r.depth === 0) this.values(node, this.r.file.includes('values'));
    this.walk(node, [placeKey(kind)], !this.r.rules.kinds.has(`${apiVersion} ${kind}`));
  }

  /**
   * @param {Node} node
   * @param {string} apiVersion
   * @param {string} kind
   */
  object(node, apiVersion, kind) {
    const { r } = this;
    const [name, at] = [`${apiVersion} ${kind}`, this.at(get(node, 'apiVersion') ?? node)];
    r.use(`group ${apiVersion}`, at, apiVersion);
    const shape = r.rules.kinds.get(name);
    if (shape === undefined) {
      r.countUnknown(name);
      return;
    }
    r.count('objects');
    r.usage.sorts.add('kind ');
    r.use(`kind ${name}`, at, apiVersion);
    this.fields(node, shape, kind, at);

    // A server answers in the version that it prefers, whichever the object was written in.
    const was = appliedVersion(node);
    if (was !== apiVersion && r.rules.rules.get(`kind ${was} ${kind}`)?.length) {
      r.skip(at, `it was last applied as ${was} ${kind}; check the file that it came from`);
    }
  }

  /**
   * Reads a map as the values of the chart that knows most of its keys, if that is over half of them.
   * @param {Node} node
   * @param {boolean} called It is called so, and one key is enough.
   */
  values(node, called) {
    let [best, most] = ['', Math.max(Math.floor(node.content.length / 4), Number(!called))];
    for (const [shape, keys] of this.r.rules.charts) {
      const known = pairs(node).filter(([key]) => keys.includes(key.value)).length;
      if (known > most) [best, most] = [shape, known];
    }
    if (!best) return;
    this.r.count('objects');
    this.r.usage.sorts.add('kind ');
    this.fields(node, best, 'values', this.at(node));
  }

  /**
   * Follows a shape through a value.
   * @param {Node} node
   * @param {string} shape
   * @param {string} path
   * @param {Origin} at
   */
  fields(node, shape, path, at) {
    const { r } = this;
    if (node.kind === 'list') for (const item of node.content) if (r.spend(1)) this.fields(item, shape, path, this.at(item));
    if (node.kind !== 'map' || !r.spend(node.content.length)) return;
    r.use(`shape ${shape}`, at, '');
    const watched = r.rules.shapes.get(shape);
    if (!watched) return;
    const each = watched.get('*');
    for (const [key, value] of pairs(node)) {
      const below = watched.get(key.value);
      if (each !== undefined) this.fields(value, each, path, this.at(key));
      else if (below !== undefined && value.kind !== 'null') {
        this.field(key, value, `${shape} ${key.value}`, `${path}.${key.value}`);
        if (below) this.fields(value, below, `${path}.${key.value}`, this.at(key));
      }
    }
    for (const name of watched.keys()) {
      if (!r.patch && (get(node, name)?.kind ?? 'null') === 'null') r.use(`lacks ${shape} ${name}`, at, '', '', `${path}.${name}`);
    }
  }

  /**
   * @param {Node} key
   * @param {Node} value
   * @param {string} id
   * @param {string} path
   */
  field(key, value, id, path) {
    const { r } = this;
    r.use(`field ${id}`, this.at(key), key.value, '', path);
    if (value.kind === 'scalar') r.use(`value ${id}`, this.at(key), key.value, value.value, path);
    if (value.kind !== 'list' || !r.spend(value.content.length)) return;
    r.use(`items ${id}`, this.at(key), key.value, String(value.content.length), path);
    for (const item of value.content) if (item.kind === 'scalar') r.use(`value ${id}`, this.at(item), item.value, item.value, path);
  }

  /**
   * Looks for containers and places below a path of keys.
   * @param {Node} node
   * @param {string[]} path
   * @param {boolean} open No schema says what it is, so it may be an object that is handed on: that has metadata, which a reference lacks.
   */
  walk(node, path, open) {
    if (!this.r.spend(1 + node.content.length)) return;
    if (node.kind === 'list') for (const item of node.content) this.walk(item, path, open);
    if (node.kind !== 'map') return;
    if (open && path.length > 1 && get(node, 'metadata')?.kind === 'map') {
      const [apiVersion, kind] = [string(node, 'apiVersion'), string(node, 'kind')];
      if (this.r.rules.kinds.has(`${apiVersion} ${kind}`)) {
        this.whole(node, apiVersion, kind);
        return;
      }
    }
    let runs = false;
    for (const [{ value: key }, value] of pairs(node)) {
      runs ||= key === 'command' || key === 'args' || key === 'entrypoint';
      if (open && key === 'values' && path[0]) this.values(value, true); // as Flux hands them to Helm
      if (path.length === 1 && path[0] && key === 'status') continue; // the server wrote it
      const name = placeKey(key);
      const place = placeAt(this.r.rules, path, name);
      if (place && this.place(place, value)) continue;
      path.push(name);
      this.walk(value, path, open);
      path.pop();
    }
    if (runs) this.container(node, path.length === 3 && path[1] === 'services');
  }

  /**
   * Reads a value, and reports whether it had the form that its place calls for.
   * @param {Place} place
   * @param {Node} value
   */
  place({ holds, program = '' }, value) {
    const { r } = this;
    if (holds === 'flags') readFlags(r, program, this.extraArgs(value));
    if (holds === 'gates') {
      r.count('gateLists');
      r.usage.sorts.add('gate ');
      for (const [name, on] of pairs(value)) readGate(r, this.word(name), on.value);
      for (const word of this.words(value)) readGates(r, word);
    }
    if (holds === 'query') {
      if (value.kind !== 'scalar') return false;
      readQuery(r, this.word(value));
    }
    for (const word of holds === 'patches' ? this.words(value) : []) {
      if (!word.text.includes('\n')) r.usage.patches.add(beside(r.file, word.text));
      else if (r.budget >= 0) {
        const was = r.patch;
        r.patch = true;
        readEmbedded(r, '', word);
        r.patch = was;
      }
    }
    if (holds === 'fields') {
      const [key] = pairs(value).find(([name]) => !r.rules.places.has(placeKey(name.value))) ?? [];
      if (key) r.skip(this.at(key), `flags of ${program} are spelled as fields here`);
      return false;
    }
    for (const [name, text] of holds === 'encoded' ? pairs(value) : []) {
      if (text.kind === 'scalar' && sort(name.value) !== 'prose') this.decoded(name.value, this.word(text));
    }
    if (holds === 'files') {
      for (const [name, text] of pairs(value)) if (sort(name.value) !== 'prose' && r.budget >= 0) readEmbedded(r, name.value, this.word(text));
      for (const word of this.words(value)) if (r.budget >= 0) readEmbedded(r, '', word);
    }
    return true;
  }

  /**
   * Reads a file that is written in base64.
   * @param {string} name
   * @param {Word} word
   */
  decoded(name, { text, at }) {
    const { r } = this;
    const [plain, was] = [fromBase64(text), r.coded];
    if (plain === undefined) r.skip(at, 'it is no text in base64');
    else if (r.budget >= 0) {
      r.coded = true;
      readEmbedded(r, name, { text: plain.replaceAll('\r\n', '\n'), at: { line: at.line, folded: true } });
      r.coded = was;
    }
  }

  /**
   * Returns flags as a command line. They are a map, a list of names and values, or a list of texts.
   * @param {Node} node
   */
  extraArgs(node) {
    /** @type {(name?: Node, value?: Node) => Word[]} */
    const flag = (name, value) => (name?.kind === 'scalar' ? [{ ...this.word(name), text: name.value.replace(/^-*/, '--') }, ...this.words(value)] : []);
    if (node.kind === 'map') return pairs(node).flatMap(([name, value]) => flag(name, value));
    return items(node).flatMap((item) => {
      if (item.kind === 'map') return flag(get(item, 'name'), get(item, 'value'));
      return item.kind === 'scalar' ? asFlags(this.word(item)) : [];
    });
  }

  /**
   * Returns the words of a list, or of a text as a shell cuts it.
   * @param {Node | undefined} node
   */
  arguments(node) {
    if (node?.kind !== 'scalar') return this.words(node);
    const { text, at } = this.word(node);
    const shell = new Shell(text, at);
    shell.list('', 0);
    return shell.commands.flat();
  }

  /**
   * Reads a command and its args. Without a command, the image says which program runs.
   * @param {Node} node
   * @param {boolean} service It is one of Compose, which calls the two "entrypoint" and "command".
   */
  container(node, service) {
    const { r } = this;
    let [command, args] = [get(node, 'command'), get(node, 'args')];
    if (service && (get(node, 'entrypoint') || r.rules.programs.includes(programName(string(node, 'image'))))) {
      [command, args] = [get(node, 'entrypoint'), command];
    } else if (command?.kind === 'scalar' && !command.value.startsWith('-')) {
      const { text, at } = this.word(command);
      r.nested(at, () => readScript(r, text, at, false));
      return;
    }
    let words = this.arguments(command);
    const given = words.length > 0 && !words[0].text.startsWith('-');
    words = words.concat(this.arguments(args));
    if (!words.length || r.budget < 0) return;
    if (!given && !words[0].text.startsWith('/') && !SHELLS.has(words[0].text)) {
      words.unshift({ text: string(node, 'image') || string(node, 'name'), at: this.at(node) });
    }
    const env = new Variables();
    for (const entry of items(get(node, 'env'))) {
      const value = get(entry, 'value');
      if (r.spend(1) && value?.kind === 'scalar') env.set(string(entry, 'name'), [this.word(value)]);
    }
    readHandedOn(r, words);
    readCommand(r, words, env);
  }
}
