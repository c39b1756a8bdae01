// Joins the game to the parts of the page, and watches for changes to the description.

import * as api from "./api.js";
import { focusBoard, light, outline, showBoard } from "./board.js";
import { showAbout, showChoices } from "./choices.js";
import { byId, element, fill } from "./dom.js";
import { Game, PERSON } from "./game.js";
import { showHistory } from "./history.js";
import { Picker } from "./picker.js";
import { showFailure, showProblems } from "./problems.js";
import { showSeats } from "./seats.js";
import { showWhy } from "./why.js";

const WATCH_MS = 400;

/** A long list of moves would slow the page, and help nobody. */
const MOST_SUGGESTIONS = 300;

const game = new Game(await api.setup(), show);
const typed = /** @type {HTMLInputElement} */ (byId("typed"));

/** @type {Picker | undefined} Absent while nobody may move by hand. */
let picker;

function show() {
  const { view } = game;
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
  showHistory(view, game.moves.slice(view.history.length), (at) => attempt(game.goTo(at)));
  showBoard(view, click);
  const report = view.report ?? "";
  showWhy(view.last, report);
  announce(report);
  showPicking(view);

  const texts = view.moves.slice(0, MOST_SUGGESTIONS).map(({ text }) => text);
  fill("legal", texts, () => texts.map((value) => element("option", { value })));
  typed.placeholder = texts.length > 0 ? `Type ${texts[0]}…` : "A move";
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
  byId("standing").className = remark ? "refused" : "";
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

/** @param {api.Place} place */
function click(place) {
  if (!picker || !game.view?.seesMoves || game.isWaiting) return;
  const text = picker.click(place);
  showPicking(game.view);
  if (text) {
    attempt(play(text));
  } else if (picker.needsChoice) {
    byId("offers").querySelector("button")?.focus();
  }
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

/** @param {Promise<unknown>} work */
function attempt(work) {
  work.catch((error) => showFailure(error.message));
}

/** After a failure it asks for everything again, since the server may have been restarted. */
async function watch() {
  for (let hasFailed = false; ;) {
    await new Promise((resolve) => setTimeout(resolve, WATCH_MS));
    try {
      const isNews = (await api.version()) !== game.view?.version && !game.isWaiting;
      if (isNews || hasFailed) attempt(game.refresh());
      hasFailed = false;
    } catch (error) {
      hasFailed = true;
      attempt(Promise.reject(error));
    }
  }
}

byId("restart").onclick = () => attempt(game.restart());

byId("typing").onsubmit = (event) => {
  event.preventDefault();
  attempt((event.submitter?.id === "ask" ? explain : play)(typed.value.trim()));
};

document.addEventListener("keydown", (event) => {
  if (event.target === typed || event.metaKey) return;
  if (event.key === "[") byId("back").click();
  if (event.key === "]") byId("forward").click();
  if (event.key === "Escape" && game.view) {
    picker?.putBack();
    showPicking(game.view);
  }
});

attempt(game.refresh());
attempt(watch());
