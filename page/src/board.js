// The board, the hands and the dice: the engine's drawings, with a button on each place.

import { byId, element, fill, picture } from "./dom.js";
import { followChange } from "./motion.js";

/** @import {Place, Site, View} from "./api.js" */
/** @import {Picker} from "./picker.js" */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {string | undefined} The one site that the Tab key stops at. */
let cursor;

/** @type {View | undefined} */
let shown;

/**
 * @param {View} view
 * @param {(place: Place) => void} onClick
 */
export function showBoard(view, onClick) {
  const { board, hands, dice, legend } = view;
  followChange(shown, view, () => fill("board", board, () => drawBoard(board, onClick)));
  shown = view;
  const shownHands = hands.some((hand) => hand.piles.length > 0) ? hands : [];
  fill("hands", shownHands, () => shownHands.map((hand) => drawHand(hand, onClick)));
  const rows = shownHands.length + Math.min(dice.all.length, 1) / 2;
  byId("stage").style.setProperty("--hands", String(rows));
  fill("dice", dice, () => [
    ...dice.all.map(({ svg, name }) =>
      element("span", { role: "img", ariaLabel: name }, picture(svg)),
    ),
    dice.sum !== null && `${dice.sum} in all`,
  ]);
  fill("legend", legend, () =>
    legend.map(({ svg, name }) => element("li", {}, picture(svg), name)),
  );
}

/** @param {string[]} ids The sites that a large piece would cover. */
export function outline(ids) {
  for (const button of byId("board").querySelectorAll(".place")) {
    button.classList.toggle("covered", ids.includes(button.id));
  }
}

/**
 * Shows what is held and where it may go, in colour and in each button's name.
 *
 * @param {View} view
 * @param {Picker | undefined} picker Absent while nobody may move.
 */
export function light({ board, hands }, picker) {
  const [origins, targets] = [picker?.origins, picker?.targets];
  const stop = board.sites.find((site) => site.id === cursor) ?? board.sites[0];
  for (const place of [...board.sites, ...hands.flatMap((hand) => hand.piles)]) {
    const button = byId(place.id);
    const isHeld = picker?.held?.id === place.id;
    const isTarget = !isHeld && Boolean(targets?.has(place.id));
    const isOrigin = !picker?.held && Boolean(origins?.has(place.id));
    button.classList.toggle("target", isTarget);
    button.classList.toggle("origin", isOrigin);
    button.classList.toggle("occupied", place.holds !== null);
    button.ariaPressed = isHeld ? "true" : null;
    const isSite = "x" in place;
    const hint = (isTarget && "legal move") || (isOrigin && "can move");
    button.title = [isSite && place.name, place.holds ?? "empty"].filter(Boolean).join(": ");
    button.lastChild?.replaceWith(unseen(hint ? `${button.title}; ${hint}` : button.title));
    if (isSite) button.tabIndex = place === stop ? 0 : -1;
  }
  byId("board").classList.toggle("holding", Boolean(picker?.held));
}

/**
 * The site that is nearest to a point of the screen, unless none is near.
 *
 * @param {{clientX: number, clientY: number}} point
 */
export function siteAt({ clientX, clientY }) {
  const transform = byId("board").querySelector("svg")?.getScreenCTM();
  if (!shown || !transform) return undefined;
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(transform.inverse());
  const { sites, pitch } = shown.board;
  return cheapest(sites, (site) => Math.hypot(site.x - x, site.y - y), 0.75 * pitch);
}

/** Brings the focus back to the board, as when the button that had it is gone. */
export function focusBoard() {
  /** @type {HTMLElement | null} */
  const stop = byId("board").querySelector('[tabindex="0"]');
  stop?.focus({ preventScroll: true });
}

/**
 * @param {View["board"]} board
 * @param {(place: Place) => void} onClick
 */
function drawBoard({ svg, pitch, sites }, onClick) {
  const drawing = picture(svg);
  const { width, height } = drawing.viewBox.baseVal;
  const { style } = byId("board");
  style.setProperty("--aspect", String(width / height));
  style.setProperty("--pitches", String(width / pitch));

  // The buttons are round, so a click between them goes to the nearest.
  drawing.addEventListener("click", (event) => {
    const site = siteAt(event);
    if (site) onClick(site);
  });

  const buttons = sites.map((site) => {
    const button = element("button", {
      id: site.id,
      className: "place",
      onclick: () => onClick(site),
      onfocus: () => moveCursor(site),
      onkeydown: (event) => followArrow(event, site, sites),
    });
    button.append(unseen(site.name));
    button.style.left = `${(100 * site.x) / width}%`;
    button.style.width = `${(100 * site.width) / width}%`;
    button.style.height = `${(100 * site.height) / height}%`;
    button.style.top = `${(100 * site.y) / height}%`;
    return button;
  });
  return [drawing, ...buttons];
}

/**
 * @param {View["hands"][number]} hand
 * @param {(place: Place) => void} onClick
 */
function drawHand({ owner, piles }, onClick) {
  const buttons = piles.map((pile) => {
    const properties = { id: pile.id, className: "place", onclick: () => onClick(pile) };
    return element("button", properties, picture(pile.svg), unseen(pile.name));
  });
  const properties = { className: "hand", role: "group", ariaLabel: `${owner} hand` };
  return element("div", properties, element("span", {}, owner), ...buttons);
}

/** @param {string} name */
function unseen(name) {
  return element("span", { className: "unseen" }, name);
}

/** @param {Site} site */
function moveCursor(site) {
  byId("board").querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
  byId(site.id).tabIndex = 0;
  cursor = site.id;
}

/**
 * Goes to the nearest site that way. A tie is settled to the same hand, whichever the arrow,
 * so that the opposite arrow comes back.
 *
 * @param {KeyboardEvent} event
 * @param {Site} from
 * @param {Site[]} sites
 */
function followArrow(event, from, sites) {
  const arrow = ARROWS[event.key];
  if (!arrow || event.altKey) return;
  event.preventDefault();
  const [dx, dy] = arrow;
  const next = cheapest(sites, (site) => {
    const along = (site.x - from.x) * dx + (site.y - from.y) * dy;
    const across = (site.x - from.x) * dy - (site.y - from.y) * dx;
    return along > 1 ? along + 1.5 * Math.abs(across) + 0.05 * across : Infinity;
  });
  if (next) byId(next.id).focus();
}

/**
 * @param {Site[]} sites
 * @param {(site: Site) => number} cost
 * @param {number} most
 */
function cheapest(sites, cost, most = Infinity) {
  const best = sites.reduce((best, site) => (cost(site) < cost(best) ? site : best));
  return cost(best) < most ? best : undefined;
}
