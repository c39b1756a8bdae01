// What is being worked on, and keeping it through a reload.

import { newPlay } from "../src/game.js";

/** @import {Play} from "../src/api.js" */

/**
 * @typedef {{name: string, text: string}} File
 * @typedef {Record<string, string>} Library Ludii's files, by their paths.
 *
 * @typedef {object} Draft Links, saved pages and the browser's storage all hold this.
 * @property {number} version
 * @property {File[]} files The description that is played, and then its bases and its evidence.
 * @property {Play} play
 * @property {Library} [excerpt] What it needs of Ludii's library, in a page that was saved with it.
 * @property {string} [id] It has one once it has been edited, and is then kept until it is deleted.
 * @property {number} [edited] When that last was.
 */

const VERSION = 1;
const MOST_FILES = 64;
const MOST_SEATS = 16;

const PREFIX = "krida.draft.";
const LATEST = "krida.latest";

/**
 * @param {File[]} files
 * @returns {Draft}
 */
export function newDraft(files) {
  const [round] = crypto.getRandomValues(new Uint32Array(1));
  return { version: VERSION, files, play: { ...newPlay(), round } };
}

/**
 * Takes only what a draft has from a stranger's data. The engine checks the rest.
 *
 * @param {any} data
 * @returns {Draft}
 */
export function checked(data) {
  if (data?.version > VERSION) throw new Error("it comes from a later version of krida");
  const isText = (/** @type {unknown} */ it) => typeof it === "string";
  const areTexts = (/** @type {unknown} */ it) => Array.isArray(it) && it.every(isText);
  const isCount = (/** @type {any} */ it) => it >>> 0 === it;
  const { options, moves, throws, opening, round, at, seats } = { ...newPlay(), ...data?.play };
  /** @type {File[]} */
  const given = Array.isArray(data?.files) ? data.files : [];
  const files = given.map((file) => ({ name: file?.name, text: file?.text }));
  const isWhole =
    data?.version === VERSION &&
    files.length > 0 &&
    files.length <= MOST_FILES &&
    new Set(files.map(({ name }) => name)).size === files.length &&
    files.every(({ name, text }) => isText(name) && isText(text)) &&
    [options, moves, seats, Object.values(throws ?? [0])].every(areTexts) &&
    seats.length <= MOST_SEATS &&
    isCount(round) &&
    isCount(at ?? 0);
  if (!isWhole) throw new Error("it does not hold a game");
  // The editor has no carriage returns, and its places have to be the engine's.
  for (const file of files) file.text = file.text.replace(/\r\n?/g, "\n");
  return { version: VERSION, files, play: { options, moves, throws, opening, round, at, seats } };
}

/** Each tab has a draft of its own. Those that were edited outlast it. */
export class Shelf {
  #tabKey;
  /** @type {number | undefined} When the stored copy of this tab's draft was edited, as far as it knows. */
  #known;

  /** @param {string} page What tells this page from another that the tab may have shown. */
  constructor(page) {
    this.#tabKey = `krida.tab.${page}`;
  }

  get own() {
    return read(sessionStorage, this.#tabKey);
  }

  /** The last that any tab has worked on. */
  get latest() {
    return read(localStorage, LATEST);
  }

  /** Those that were edited, the latest first. */
  get edited() {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    const drafts = keys.flatMap((key) => read(localStorage, key) ?? []);
    return drafts.sort((a, b) => (b.edited ?? 0) - (a.edited ?? 0));
  }

  /** @param {Draft} draft The tab goes on with this one. */
  take(draft) {
    this.#known = draft.edited;
  }

  /** @param {Draft} draft If another tab has edited it meanwhile, it becomes a copy. */
  keep(draft) {
    if (draft.edited) {
      const stored = draft.id ? read(localStorage, PREFIX + draft.id) : undefined;
      if (!draft.id || (stored && stored.edited !== this.#known)) {
        draft.id = crypto.getRandomValues(new Uint32Array(2)).join("-");
      }
    }
    const text = JSON.stringify(draft);
    sessionStorage.setItem(this.#tabKey, text);
    if (draft.id) localStorage.setItem(PREFIX + draft.id, text);
    this.#known = draft.edited;
    localStorage.setItem(LATEST, text);
  }

  /** @param {Draft} draft */
  delete({ id }) {
    localStorage.removeItem(PREFIX + id);
  }
}

/**
 * @param {Storage} storage
 * @param {string} key
 * @returns {Draft | undefined}
 */
function read(storage, key) {
  try {
    const stored = JSON.parse(storage.getItem(key) ?? "");
    return { ...stored, ...checked(stored) };
  } catch {
    return undefined;
  }
}
