// What a study found, as elements.

import { element, sentence } from "../src/dom.js";
import { download } from "./sharing.js";

/** @import {Line} from "../src/api.js" */
/** @import {Child} from "../src/dom.js" */

/**
 * @typedef {{mean: number, low: number, high: number}} Estimate
 * @typedef {{claim: string, verdict: string, reason: string}} Claim
 * @typedef {Partial<Line> & {moves: string[]}} Exhibit Its moves have their throws among them.
 *
 * @typedef {object} Found
 * @property {any} result As the program's JSON has it.
 * @property {string} [html]
 * @property {string} [csv]
 * @property {string} [verdict]
 * @property {(Exhibit | null)[]} [exhibits] By claim.
 *
 * @typedef {(found: Found, show: (exhibit: Exhibit) => void) => Child[]} Report
 */

const MEANS = {
  Moves: "Moves in a game",
  Duration: "Turns in a game",
  Branching: "Legal moves in a position",
  Captures: "Captures in a game",
};

/** @type {string | undefined} */
let frameAddress;

/** @type {Record<string, Report>} */
export const REPORTS = {
  simulate({ result: { games, wins, win_rates, agents, metrics, losses } }) {
    const won = (/** @type {Estimate} */ rate, /** @type {number} */ index) => [
      `Won by player ${index + 1} (${agents[index]})`,
      ...figures(rate, 100, "%"),
    ];
    const rows = [
      ...win_rates.map(won),
      ["Drawn by the rules", ...figures(metrics.Drawishness, 100, "%")],
      ["Stopped at a limit", ...figures(metrics.Timeouts, 100, "%")],
      ...Object.entries(MEANS).map(([metric, name]) => [name, ...figures(metrics[metric], 1, "")]),
    ];
    const lost = losses > 0 ? `, and ${losses} were lost by all` : "";
    const summary = `Of ${games.toLocaleString("en")} games, the players won ${wins.join(" and ")}${lost}.`;
    return [
      element("p", { className: "verdict" }, summary),
      table(["", "Mean", "95% interval"], rows),
    ];
  },

  compare: ({ html }) => [frame(html ?? "")],

  verify({ result: { readings, consistent }, exhibits, html }, show) {
    const fit = consistent ? "fits" : "contradicts";
    const all = consistent ? "Some of the readings fit" : "No reading fits";
    const summary =
      readings.length > 1 ? `${all} all the evidence.` : `This reading ${fit} the evidence.`;
    const item = (/** @type {Claim} */ { claim, verdict, reason }, /** @type {number} */ index) => {
      const refuting = readings.filter(
        (/** @type {{claims: Claim[]}} */ it) => it.claims[index].verdict === "refuted",
      );
      const tally = `refuted in ${refuting.length} of ${readings.length}`;
      const exhibit = exhibits?.[index];
      return element(
        "li",
        { className: refuting.length > 0 ? "refused" : "" },
        element("b", {}, readings.length > 1 ? tally : verdict),
        ` ${claim} `,
        readings.length === 1 && element("span", { className: "aside" }, ...sentence(reason), " "),
        exhibit && element("button", { onclick: () => show(exhibit) }, "Show on the board"),
      );
    };
    /** @type {HTMLElement[]} */
    const items = readings[0].claims.map(item);
    items.sort((a, b) => b.className.length - a.className.length);
    return [
      element(
        "p",
        { className: "verdict" },
        consistent === null ? "Nothing is settled either way." : summary,
      ),
      element("ul", { className: "claims" }, ...items),
      element("details", {}, element("summary", {}, "The whole report"), frame(html ?? "")),
    ];
  },

  solve({ result: { line, states, complete }, verdict, exhibits }, show) {
    const reach = `${complete ? "" : "At least "}${states.toLocaleString("en")} positions were listed.`;
    const exhibit = exhibits?.[0];
    return [
      element("p", { className: "verdict" }, verdict),
      states > 0 && element("p", { className: "aside" }, reach),
      line.length > 0 && element("p", {}, line.join(" ")),
      line.length > 0 &&
        exhibit &&
        element("button", { onclick: () => show(exhibit) }, "Show on the board"),
    ];
  },
};

/**
 * @param {string} name
 * @param {Found} found
 */
export function downloads(name, { result, html, csv }) {
  const files = { html, csv, json: JSON.stringify(result) };
  const buttons = Object.entries(files).map(([ending, text]) => {
    const onclick = () => download(`${name}.${ending}`, text ?? "");
    return text && element("button", { onclick }, `Save ${ending.toUpperCase()}`);
  });
  return element("div", { className: "row" }, ...buttons);
}

/**
 * @param {Estimate} estimate
 * @param {number} scale
 * @param {string} unit
 */
function figures({ mean, low, high }, scale, unit) {
  const [middle, least, most] = [mean, low, high].map((it) => (it * scale).toFixed(1) + unit);
  return [middle, `${least} to ${most}`];
}

/**
 * @param {string[]} header
 * @param {string[][]} rows
 */
function table(header, rows) {
  const row = (/** @type {string[]} */ [name, ...cells]) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, name),
      ...cells.map((it) => element("td", {}, it)),
    );
  const head = element("tr", {}, ...header.map((it) => element(it ? "th" : "td", {}, it)));
  return element("table", {}, element("thead", {}, head), element("tbody", {}, ...rows.map(row)));
}

/** @param {string} html One of the engine's reports. Nothing in its frame can run. */
function frame(html) {
  if (frameAddress) URL.revokeObjectURL(frameAddress);
  frameAddress = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  const made = element("iframe", { title: "Report" });
  made.setAttribute("sandbox", "");
  made.src = frameAddress;
  return made;
}
