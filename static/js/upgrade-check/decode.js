// Turns a file into text, as the Go package decode does for the commonest encodings.

import { countLines } from './node.js';

const COLOUR = new RegExp(`${String.fromCharCode(0x1b)}\\[[\\d;]*m`, 'g');

/**
 * Returns a file's text, with a doubt if its encoding had to be guessed.
 * @param {Blob} blob
 * @returns {Promise<{text: string, doubt?: {line: number, why: string}}>}
 */
export async function decode(blob) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  const wide = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.subarray(0, 2).join()];
  try {
    return { text: new TextDecoder(wide, { fatal: !wide }).decode(bytes) };
  } catch {
    const line = 1 + countLines(new TextDecoder().decode(bytes).split('\ufffd', 1)[0]);
    const text = new TextDecoder('windows-1252').decode(bytes).replace(/^\u00ef\u00bb\u00bf/, '');
    return { text, doubt: { line, why: 'this line is not UTF-8, so the file is read as Windows-1252, which is a guess' } };
  }
}

/** @param {string} text It loses its byte order mark and a terminal's colours, and gets plain spaces and line ends. */
export const tidy = (text) => text.replace(/^\ufeff+/, '').replace(/\r+\n?/g, '\n').replace(COLOUR, '').replaceAll('\u00a0', ' ');
