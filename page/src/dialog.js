// Questions that have to be answered before the page goes on.

import { byId, element } from "./dom.js";

/**
 * Gives whether the first answer was chosen. The second has the focus, since it loses nothing.
 *
 * @param {string} question
 * @param {string} yes
 * @param {string | null} no
 * @param {HTMLElement} [field] Something to fill in or to copy, which then has the focus.
 * @returns {Promise<boolean>}
 */
export function confirm(question, yes, no, field) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
  const agree = element("button", { className: "main", onclick: () => dialog.close("yes") }, yes);
  const refuse = no && element("button", { onclick: () => dialog.close() }, no);
  field?.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    // It would otherwise press the button that gets the focus back.
    event.preventDefault();
    agree.click();
  });
  dialog.replaceChildren(
    element("p", { id: "question" }, question),
    field ?? "",
    element("div", { className: "row" }, refuse, agree),
  );
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
