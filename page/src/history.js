// The list of moves, and stepping through it.

import { byId, element, fill } from "./dom.js";

/** @import {View} from "./api.js" */

/**
 * @param {View} view
 * @param {string[]} lapsed The moves that follow, and that the rules no longer allow.
 * @param {(at: number) => void} goTo
 */
export function showHistory({ history, at }, lapsed, goTo) {
  fill("history", [history, at, lapsed], () => [
    ...history.map(({ text, player }, index) => {
      const button = element("button", { id: `move-${index + 1}` }, text);
      button.onclick = () => goTo(index + 1);
      button.title = `Move ${index + 1}, by player ${player}`;
      button.ariaCurrent = index + 1 === at ? "step" : null;
      // The Tab key stops at one of them, and the steps reach the others.
      button.tabIndex = index + 1 === Math.max(at, 1) ? 0 : -1;
      return element("li", { className: index < at ? "" : "ahead" }, button);
    }),
    ...lapsed.map((text) => element("li", {}, element("s", {}, text))),
  ]);
  const current = document.getElementById(`move-${at}`);
  byId("history").scrollTop = (current?.offsetTop ?? 0) - byId("history").clientHeight / 2;

  const note = `Move ${history.length + 1}, ${lapsed[0]}, is not legal under these rules.`;
  fill("lapsed", [history.length, lapsed[0]], () => [lapsed.length > 0 && note]);

  const steps = { first: 0, back: at - 1, forward: at + 1, latest: history.length };
  for (const [id, target] of Object.entries(steps)) {
    const leadsNowhere = target === at || target < 0 || target > history.length;
    // A button that is truly disabled would drop the focus.
    byId(id).ariaDisabled = String(leadsNowhere);
    byId(id).onclick = () => leadsNowhere || goTo(target);
  }
}
