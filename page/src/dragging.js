// Dragging a piece with a mouse or a finger. It comes to the same as two clicks.

import { siteAt } from "./board.js";
import { byId } from "./dom.js";
import { pieceOn } from "./motion.js";

/** @import {Place} from "./api.js" */

/** A press that moves less than this is a click. */
const SLACK_PX = 6;

/**
 * @param {(id: string) => boolean} pickUp Says whether the place has a piece that can move.
 * @param {(place: Place) => boolean} drop Says whether that has made a move.
 */
export function allowDragging(pickUp, drop) {
  byId("stage").addEventListener("pointerdown", (press) => {
    const place = press.target instanceof Element && press.target.closest("button.place");
    if (place && press.isPrimary && press.button === 0) follow(press, place, pickUp, drop);
  });
}

/**
 * @param {PointerEvent} press
 * @param {Element} place
 * @param {(id: string) => boolean} pickUp
 * @param {(place: Place) => boolean} drop
 */
function follow(press, place, pickUp, drop) {
  const piece = place.querySelector("svg") ?? pieceOn(place.id);
  const listening = new AbortController();
  const { signal } = listening;
  let isLifted = false;

  /** @param {PointerEvent} event */
  const move = ({ clientX, clientY }) => {
    const [dx, dy] = [clientX - press.clientX, clientY - press.clientY];
    if (!piece || (!isLifted && (Math.hypot(dx, dy) < SLACK_PX || !pickUp(place.id)))) return;
    if (!isLifted && piece.ownerSVGElement) piece.parentNode?.append(piece);
    isLifted = true;
    const scale = piece.ownerSVGElement?.getScreenCTM()?.a ?? 1;
    piece.classList.add("dragged");
    piece.style.translate = `${dx / scale}px ${dy / scale}px`;
  };

  /** @param {PointerEvent} event */
  const release = (event) => {
    listening.abort();
    if (!piece || !isLifted) return;
    const site = event.type === "pointerup" ? siteAt(event) : undefined;
    // After a move, it lies where it was dropped until the board is drawn anew.
    if (!site || site.id === place.id || !drop(site)) endDragging();
    ignoreClick();
  };

  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", release, { signal });
}

/** A move need not change the drawing that the piece was dragged from. */
export function endDragging() {
  for (const piece of document.querySelectorAll(".dragged")) {
    piece.classList.remove("dragged");
    piece.removeAttribute("style");
  }
}

/** A browser may end a drag with one. */
function ignoreClick() {
  const ignore = (/** @type {Event} */ click) => click.stopPropagation();
  addEventListener("click", ignore, { capture: true });
  setTimeout(() => removeEventListener("click", ignore, { capture: true }));
}
