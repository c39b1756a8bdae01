// The scholar's tools: choosing one, following it, and stopping it.

import { byId, element, fill, sentence } from "../src/dom.js";
import { attempt, mayDropGame } from "../src/table.js";
import { downloads, REPORTS } from "./reports.js";

/** @import {View} from "../src/api.js" */
/** @import {Game} from "../src/game.js" */
/** @import {Exhibit, Found} from "./reports.js" */
/** @import {Progress, Thread} from "./thread.js" */

const form = /** @type {HTMLFormElement} */ (byId("study"));
const bar = /** @type {HTMLProgressElement} */ (byId("progress"));

/**
 * @param {Thread} scholar
 * @param {Game} game
 */
export function offerStudies(scholar, game) {
  form.onchange = showFields;
  form.onsubmit = (event) => {
    event.preventDefault();
    if (byId("stop").hidden) run(scholar, game);
  };
  byId("stop").onclick = () => scholar.stop();
  showFields();
}

/**
 * @param {View} view
 * @param {string[]} others The games that it may be compared with, the likeliest first.
 */
export function offerComparisons({ options, rulesets }, others) {
  const choices = [
    ...(rulesets.length > 1 ? [["rulesets", "Its rulesets"]] : []),
    ...(options.length > 0 ? [["readings", "Every choice of its open options"]] : []),
    ...others.map((name) => [`game:${name}`, name]),
  ];
  fill("with", choices, () => choices.map(([value, name]) => element("option", { value }, name)));
}

export function clearStudy() {
  byId("stop").click();
  byId("report").replaceChildren();
}

function showFields() {
  const tool = String(new FormData(form).get("tool"));
  for (const field of form.querySelectorAll("[data-tools]")) {
    field.toggleAttribute("hidden", !field.getAttribute("data-tools")?.includes(tool));
  }
}

/**
 * @param {Thread} scholar
 * @param {Game} game
 */
async function run(scholar, game) {
  const fields = new FormData(form);
  const [tool, { moment }] = [String(fields.get("tool")), game];
  const study = {
    tool,
    options: game.view?.chosen ?? [],
    games: Number(fields.get("games")),
    agent: fields.get("agent"),
    seed: Number(fields.get("seed")),
    allReadings: fields.has("all-readings"),
    with: fields.get("with") ?? "",
  };
  const terms = { patience: Infinity, onProgress: showProgress };
  showRunning(true);
  try {
    /** @type {Found} */
    const found = await (tool === "solve"
      ? scholar.ask("solve", moment, terms)
      : scholar.ask("study", study, terms));
    if (tool === "solve") {
      const { options, opening, throws, round, moves, at } = moment;
      const line = [...moves.slice(0, at), ...found.result.line];
      found.exhibits = [{ options, opening, throws, round, at, moves: line }];
    }
    const report = REPORTS[tool](found, (exhibit) => attempt(setOut(exhibit, game)));
    byId("report").replaceChildren(element("div", {}, ...report, downloads(tool, found)));
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    byId("report").replaceChildren(element("p", { className: "refused" }, ...sentence(message)));
  } finally {
    showRunning(false);
  }
}

/** @param {boolean} isRunning */
function showRunning(isRunning) {
  const hadFocus = ["run", "stop"].includes(document.activeElement?.id ?? "");
  byId("run").hidden = isRunning;
  byId("stop").hidden = bar.hidden = !isRunning;
  if (hadFocus) byId(isRunning ? "stop" : "run").focus();
  bar.removeAttribute("value");
  byId("count").replaceChildren();
  if (isRunning) byId("report").replaceChildren();
}

/** @param {Progress} progress */
function showProgress({ done, total, unit }) {
  Object.assign(bar, { max: Math.max(total, 1), value: done });
  byId("count").replaceChildren(
    `${done.toLocaleString("en")} of ${total.toLocaleString("en")} ${unit}`,
  );
}

/**
 * @param {Exhibit} exhibit
 * @param {Game} game
 */
async function setOut(exhibit, game) {
  if (!(await mayDropGame())) return;
  const [moves, throws] = [/** @type {string[]} */ ([]), { ...exhibit.throws }];
  for (const text of exhibit.moves) {
    if (text.startsWith("[")) throws[moves.length] = text;
    else moves.push(text);
  }
  await game.exhibit({ ...exhibit, moves, throws });
  byId("stage").scrollIntoView({ block: "nearest" });
}
