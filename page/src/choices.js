// What the description says of its game, and the choices that it offers.

import { element, fill } from "./dom.js";

/** @import {View} from "./api.js" */

/** @param {View} view */
export function showAbout({ about }) {
  document.title = about.name;
  fill("name", about.name, () => [about.name]);
  fill("description", about.description, () => [about.description]);
  const credits = { Author: about.author, Origin: about.origin, Source: about.source };
  fill("about", about, () => [
    about.rules && element("h2", {}, "Rules"),
    ...(about.rules?.split(/\n+/) ?? []).map((paragraph) => element("p", {}, paragraph)),
    ...Object.entries(credits).map(
      ([title, text]) =>
        text && element("p", { className: "credit" }, element("b", {}, `${title}. `), text),
    ),
  ]);
}

/**
 * @param {View} view
 * @param {(options: string[]) => void} choose
 */
export function showChoices({ options, rulesets, chosen }, choose) {
  const rulesetMenu = () => {
    const inForce = rulesets.findIndex((ruleset) => ruleset.isChosen);
    const names = [...rulesets.map(({ name }) => name), ...(inForce < 0 ? ["None of these"] : [])];
    const index = inForce < 0 ? rulesets.length : inForce;
    return menu("ruleset", "Ruleset", names, index, (index) => choose(rulesets[index].options));
  };
  /** @type {(option: View["options"][number], number: number) => HTMLElement} */
  const optionMenu = ({ heading, items, chosen: index }, number) => {
    const others = chosen.filter((choice) => !choice.startsWith(`${heading}/`));
    const names = items.map(({ name }) => name);
    const onChange = (/** @type {number} */ index) =>
      choose([...others, `${heading}/${names[index]}`]);
    return menu(`option-${number}`, heading, names, index, onChange, items[index].description);
  };
  fill("choices", [options, rulesets, chosen], () => [
    options.length > 0 && element("h2", {}, "Options"),
    rulesets.length > 0 && rulesetMenu(),
    ...options.map(optionMenu),
  ]);
}

/**
 * @param {string} id
 * @param {string} label
 * @param {string[]} names
 * @param {number} chosen
 * @param {(index: number) => void} onChange
 * @param {string} [meaning]
 */
function menu(id, label, names, chosen, onChange, meaning) {
  const options = names.map((name, index) =>
    element("option", { selected: index === chosen }, name),
  );
  const select = element("select", { id }, ...options);
  select.onchange = () => {
    const index = select.selectedIndex;
    // It shows what is in force, and that changes only if the choice loads.
    select.selectedIndex = chosen;
    onChange(index);
  };
  const note = meaning ? element("p", { id: `${id}-meaning` }, meaning) : null;
  if (note) select.setAttribute("aria-describedby", note.id);
  const caption = element("label", { htmlFor: id }, label);
  return element("div", { className: "choice" }, caption, select, note);
}
