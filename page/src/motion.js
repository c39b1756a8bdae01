// Lets a move be followed: pieces slide to where they go, and those that are taken fade.

import { byId } from "./dom.js";

/** @import {Site, View} from "./api.js" */

const SLIDE_MS = 240;
const FADE_MS = 320;

/**
 * The drawing of all that stands on a site.
 *
 * @param {string} id
 * @returns {SVGGElement | null}
 */
export function pieceOn(id) {
  return byId("board").querySelector(`.piece[data-site="${id.replace("site-", "")}"]`);
}

/**
 * Has the board drawn anew, and animates the change if that is one move, forward or back.
 *
 * @param {View | undefined} before
 * @param {View} after
 * @param {() => void} draw
 */
export function followChange(before, after, draw) {
  const isOneMove = before?.version === after.version && Math.abs(after.at - before.at) === 1;
  if (!isOneMove || matchMedia("(prefers-reduced-motion)").matches) return draw();

  const [gone, come] = [changed(before, after), changed(after, before)];
  const drawings = new Map(gone.map((site) => [site, pieceOn(site.id)]));
  const wasDragged = document.querySelector(".dragged") !== null;
  const move = before.moves.find(({ text }) => text === after.history[before.at]?.text);
  draw();

  for (const site of come) {
    const isMoved = after.at > before.at && move?.to === site.id;
    const isLeft = (/** @type {Site} */ old) => !come.some(({ id }) => id === old.id);
    const origin = [...drawings.keys()].find((old) =>
      isMoved
        ? old.id === move.from && old.id !== site.id
        : old.holds === site.holds && isLeft(old),
    );
    if (origin) drawings.delete(origin);
    if (!(isMoved && wasDragged)) arrive(site, origin);
  }
  for (const drawing of drawings.values()) if (drawing) fade(drawing);
}

/**
 * The sites that hold something in one view, and something else or nothing in the other.
 *
 * @param {View} view
 * @param {View} other
 */
function changed(view, other) {
  const holdings = new Map(other.board.sites.map(({ id, holds }) => [id, holds]));
  return view.board.sites.filter(({ id, holds }) => holds !== null && holds !== holdings.get(id));
}

/**
 * @param {Site} site
 * @param {Site} [origin]
 */
function arrive(site, origin) {
  const piece = pieceOn(site.id);
  if (!origin) return piece?.animate({ opacity: [0, 1] }, SLIDE_MS);
  piece?.parentNode?.append(piece);
  const translate = [`${origin.x - site.x}px ${origin.y - site.y}px`, "0 0"];
  return piece?.animate({ translate }, { duration: SLIDE_MS, easing: "ease-in-out" });
}

/** @param {SVGGElement} drawing It lies under the pieces of the new board while it fades. */
function fade(drawing) {
  const first = byId("board").querySelector(".piece[data-site]");
  drawing.removeAttribute("data-site");
  first?.before(drawing);
  const timing = { delay: SLIDE_MS / 2, duration: FADE_MS };
  drawing.animate({ opacity: [1, 0] }, timing).onfinish = () => drawing.remove();
}
