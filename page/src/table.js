// Joins the game to the parts of the page, whichever back end it has.

import * as api from "./api.js";
import { focusBoard, light, outline, showBoard } from "./board.js";
import { showAbout, showChoices } from "./choices.js";
import { confirm } from "./dialog.js";
import { byId, element, fill } from "./dom.js";
import { allowDragging, endDragging } from "./dragging.js";
import { Game, PERSON } from "./game.js";
import { showHistory } from "./history.js";
import { Picker } from "./picker.js";
import { showFailure, showProblems } from "./problems.js";
import { showSeats } from "./seats.js";
import { showWhy } from "./why.js";

/** A long list of moves would slow the page, and help nobody. */
const MOST_SUGGESTIONS = 300;

const typed = /** @type {HTMLInputElement} */ (byId("typed"));

/** @type {Picker | undefined} Absent while nobody may move by hand. */
let picker;

/** @type {Game} */
let game;

/**
 * Brings the page to life. It shows nothing until the game that it returns is loaded.
 *
 * @param {api.Backend} backend
 * @param {(state: api.Play) => void} keep Is told whatever a reload should bring back.
 * @param {(view: api.View) => void} [onView]
 */
export function setTable(backend, keep, onView) {
  game = new Game(backend, () => show(onView), keep);
  listen();
  return game;
}

/** Asks before a game that is under way is dropped. */
export async function mayDropGame() {
  return !game.isInHand || confirm("This drops the game in hand.", "Drop it", "Keep playing");
}

/** @param {Promise<unknown>} work */
export function attempt(work) {
  work.catch((error) => showFailure(error.message));
}

/** @param {(view: api.View) => void} [onView] */
function show(onView) {
  const { view } = game;
  document.body.classList.toggle("no-game", !view);
  if (!view) return;
  picker = view.mover && !game.isThinking ? new Picker(view) : undefined;
  showFailure(null);
  showProblems(view);
  showAbout(view);
  showChoices(view, (options) => attempt(game.choose(options)));
  showSeats(
    view,
    (seat) => game.agentIn(seat),
    (seat, agent) => attempt(game.seat(seat, agent)),
  );
  showHistory(view, game.state.moves.slice(view.history.length), (at) => attempt(game.goTo(at)));
  showBoard(view, click);
  endDragging();
  const report = view.report ?? "";
  showWhy(view.last, report);
  announce(report);
  showPicking(view);
  showResult(view);

  const texts = view.moves.slice(0, MOST_SUGGESTIONS).map(({ text }) => text);
  fill("legal", texts, () => texts.map((value) => element("option", { value })));
  typed.placeholder = texts.length > 0 ? `Type ${texts[0]}…` : "A move";
  onView?.(view);
}

/** @param {api.View} view */
function showResult({ result }) {
  const isNews = result !== null && byId("result").hidden;
  byId("result").hidden = result === null;
  fill("verdict", result, () => [
    result && element("strong", {}, result.verdict),
    result && ` ${result.reason}`,
  ]);
  if (isNews) byId("result").scrollIntoView({ block: "nearest" });
}

/**
 * @param {api.View} view
 * @param {string} [remark] It stands in for whose turn it is.
 */
function showPicking(view, remark) {
  const thinking = game.isThinking && `Player ${view.mover} is thinking…`;
  const stuck = view.mustPass && `Player ${view.mover} has no move, and has to pass.`;
  const standing = remark || thinking || stuck || view.standing;
  const link = remark && element("a", { href: "#why-heading" }, "See why");
  fill("standing", standing, () => [`${standing} `, link || null]);
  byId("standing").className = remark ? "refused" : view.result ? "unseen" : "";
  light(view, picker);

  const offers = picker?.offers ?? [];
  const mayResume = picker !== undefined && game.agent !== PERSON;
  const mayLook = !view.seesMoves && game.agent === PERSON && `Show player ${view.mover}'s view`;
  const hadFocus = byId("offers").contains(document.activeElement);
  outline([]);
  fill("offers", [offers, mayResume, mayLook], () => [
    ...offers.map(offer),
    mayLook && element("button", { onclick: () => attempt(game.look()) }, mayLook),
    mayResume &&
      element("button", { onclick: () => attempt(game.letAgentMove()) }, "Play on from here"),
  ]);
  if (hadFocus && !byId("offers").contains(document.activeElement)) focusBoard();
}

/** @param {api.Move} move */
function offer({ text, gloss, covers }) {
  const [point, leave] = [() => outline(covers), () => outline([])];
  const properties = {
    onclick: () => attempt(play(text)),
    onpointerenter: point,
    onfocus: point,
    onpointerleave: leave,
    onblur: leave,
  };
  return element("button", properties, gloss ? `${text.split("#")[0]} ${gloss}` : text);
}

/** The picker, if a person may move now. */
function readyPicker() {
  return game.view?.seesMoves && !game.isWaiting ? picker : undefined;
}

/**
 * Returns whether that has made a legal move.
 *
 * @param {api.Place} place
 */
function click(place) {
  const [picker, { view }] = [readyPicker(), game];
  if (!picker || !view) return false;
  const text = picker.click(place);
  showPicking(view);
  if (text) {
    attempt(play(text));
  } else if (picker.needsChoice) {
    byId("offers").querySelector("button")?.focus();
  }
  return view.moves.some((move) => move.text === text);
}

/**
 * Returns whether there is a piece to pick up.
 *
 * @param {string} id
 */
function pickUp(id) {
  const isHeld = readyPicker()?.pickUp(id) ?? false;
  if (isHeld && game.view) showPicking(game.view);
  return isHeld;
}

/**
 * Plays a move, or else shows why it is not legal.
 *
 * @param {string} text
 */
async function play(text) {
  if (game.isWaiting) return;
  const isListed = game.view?.moves.some((move) => move.text === text);
  const legal = isListed ? text : await explain(text);
  if (legal && !game.isThinking) {
    typed.value = "";
    await game.play(legal);
  }
}

/**
 * Returns the move's own text, if it is legal.
 *
 * @param {string} text
 */
async function explain(text) {
  const { view } = game;
  const why = await game.why(text).catch((error) => {
    if (error instanceof api.Refusal) return error.message;
    throw error;
  });
  if (!view || view !== game.view) return undefined;
  const isLegal = typeof why !== "string" && why.legal;
  showWhy(why);
  showPicking(view, isLegal ? undefined : `${text} is not legal.`);
  announce(typeof why === "string" ? why : why.reasons[0].message);
  return isLegal ? why.move : undefined;
}

/** @param {string} text For those who listen to the page. */
function announce(text) {
  fill("announcement", text, () => [text]);
}

async function restart() {
  if (await mayDropGame()) await game.restart();
}

function listen() {
  byId("restart").onclick = byId("again").onclick = () => attempt(restart());
  allowDragging(pickUp, click);

  byId("typing").onsubmit = (event) => {
    event.preventDefault();
    attempt((event.submitter?.id === "ask" ? explain : play)(typed.value.trim()));
  };

  document.addEventListener("keydown", ({ key, target, metaKey }) => {
    const isTyping =
      target instanceof Element && target.closest("input, [contenteditable], dialog");
    if (isTyping || metaKey) return;
    if (key === "[") byId("back").click();
    if (key === "]") byId("forward").click();
    if (key === "Escape" && game.view) {
      picker?.putBack();
      showPicking(game.view);
    }
  });
}
