// A draft as a link, and as a page of its own.

import { byId, element } from "../src/dom.js";
import { checked } from "./drafts.js";
import { pack, unpack } from "./packing.js";

/** @import {Draft, Library} from "./drafts.js" */

const MARK = "#game=";
const MOST_BYTES = 8 << 20;

/** The page as it came, before anything was shown in it. */
const blank = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));

/**
 * A fragment is never sent to a server. It has nothing of Ludii's library.
 *
 * @param {Draft} draft
 */
export async function linkTo({ version, files, play }) {
  const [page] = location.href.split("#");
  return page + MARK + (await pack(JSON.stringify({ version, files, play })));
}

/** The draft in the page's address, if there is one. A reload will not open it again. */
export async function takeLink() {
  const { hash, href } = location;
  if (!hash.startsWith(MARK)) return undefined;
  history.replaceState(null, "", href.split("#")[0]);
  const data = await unpack(hash.slice(MARK.length), MOST_BYTES)
    .then((bytes) => JSON.parse(new TextDecoder().decode(bytes)))
    .catch(() => {
      throw new Error("The link is damaged, or was cut short. Your draft is as it was.");
    });
  try {
    return checked(data);
  } catch (cause) {
    const { message } = /** @type {Error} */ (cause);
    throw new Error(`The link cannot be opened: ${message}. Your draft is as it was.`, { cause });
  }
}

/**
 * The whole playground with a draft in it.
 *
 * @param {Draft} draft
 * @param {Library | undefined} excerpt
 */
export function pageWith({ version, files, play }, excerpt) {
  const page = /** @type {HTMLElement} */ (blank.cloneNode(true));
  const data = JSON.stringify({ version, files, play, excerpt, saved: Date.now() });
  // Without that character, nothing in it can end its element.
  page.querySelector("#saved")?.replaceChildren(data.replaceAll("<", "\\u003c"));
  // eslint-disable-next-line no-restricted-properties -- It is only read.
  return `<!doctype html>\n${page.outerHTML}`;
}

/** @returns {{saved: number, draft: Draft} | undefined} What this page was saved with, and when. */
export function savedWith() {
  const text = byId("saved").textContent?.trim();
  if (!text) return undefined;
  const data = JSON.parse(text);
  return { saved: data.saved, draft: { ...checked(data), excerpt: data.excerpt } };
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
