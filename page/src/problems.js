// What is wrong with the description, or with the back end.

import { byId, element, fill, sentence, withCode } from "./dom.js";
import { quote } from "./why.js";

/** @import {Problem, View} from "./api.js" */

/** @param {View} view */
export function showProblems({ problems, isStale }) {
  const errors = problems.filter(({ severity }) => severity === "error");
  const heading = isStale
    ? "These rules do not load, so the last good version is still in play."
    : "The rules failed during a move.";
  byId("errors").classList.toggle("stale", isStale);
  fill("errors", [errors, isStale], () => [
    errors.length > 0 &&
      element("div", { className: "problem" }, element("h2", {}, heading), ...errors.map(report)),
  ]);

  const warnings = problems.filter(({ severity }) => severity === "warning");
  const count = `${warnings.length} warning${warnings.length === 1 ? "" : "s"}`;
  const summary = element("summary", {}, `The description has ${count}`);
  fill("warnings", warnings, () => [
    warnings.length > 0 && element("details", {}, summary, ...warnings.map(report)),
  ]);
}

/** @param {string | null} message */
export function showFailure(message) {
  byId("failure").hidden = message === null;
  fill("failure", message, () => (message === null ? [] : sentence(message)));
}

/** @param {Problem} problem */
function report({ code, message, help, source }) {
  return element(
    "div",
    { className: "report" },
    element("p", {}, ...sentence(message), " ", element("small", {}, code)),
    ...source.map(quote),
    help && element("p", { className: "help" }, ...withCode(help)),
  );
}
