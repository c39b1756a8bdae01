// The rule behind a move, or what rules it out.

import { element, fill, sentence, withCode } from "./dom.js";

/** @import {Fact, Quote, Why} from "./api.js" */

const INVITATION = "Make a move to see the rule that it comes from, or try one that is not legal.";

/**
 * @param {Why | string | null} why A string says why there is no explanation.
 * @param {string} [heading] By default, whether the move is legal.
 */
export function showWhy(why, heading) {
  fill("why", [why, heading], () => {
    if (why === null) return [element("p", { className: "aside" }, INVITATION)];
    if (typeof why === "string") return [element("p", {}, ...sentence(why))];
    const className = why.legal ? "verdict" : "verdict refused";
    return [
      element(
        "p",
        { className },
        heading ?? `${why.move} is ${why.legal ? "legal" : "not legal"}.`,
      ),
      ...why.reasons.flatMap(({ message, source }) => [
        element("p", {}, ...sentence(message)),
        ...source.map(quote),
      ]),
      why.changes.length > 0 && changes(why.changes),
      why.advice && element("p", {}, ...sentence(why.advice)),
    ];
  });
}

/**
 * Some source under its place, less what all its lines are indented by.
 *
 * @param {Quote} quote
 */
export function quote({ file, line, uses, before, text, after }) {
  const lines = (before + text).split("\n").filter((row) => row.trim());
  const indent = " ".repeat(Math.min(80, ...lines.map((row) => row.search(/\S/))));
  const marked = element("mark", {}, text.replaceAll(`\n${indent}`, "\n"));
  return element(
    "figure",
    { className: "quote" },
    element("figcaption", {}, `${file}:${line}`, ...withCode(uses ? ` uses ${uses}` : "")),
    element("pre", {}, before.slice(indent.length), marked, after),
  );
}

/** @param {Why["changes"]} list */
function changes(list) {
  const rows = list.map(({ name, before, after }) => {
    const [was, is] = [fact(before), fact(after)];
    const change = element("td", {}, was === is ? `${is} again` : `${was} → ${is}`);
    return element("tr", {}, element("th", { scope: "row" }, name), change);
  });
  const caption = element("caption", {}, "What it changes");
  return element("table", {}, caption, element("tbody", {}, ...rows));
}

/** @param {Fact} value */
function fact(value) {
  return [value].flat().join(", ") || "none";
}
