// The ways to another draft: the menu of games, a new game or variant, and the user's own files.

import { confirm } from "../src/dialog.js";
import { byId, element, fill } from "../src/dom.js";
import { attempt } from "../src/table.js";
import { newDraft } from "./drafts.js";
import { keepLibrary } from "./library.js";

/** @import {Desk} from "./desk.js" */
/** @import {File as Text} from "./drafts.js" */

const FIRST_GAME = "caturvimsati";
const JAR_PATIENCE = 120;

const EVIDENCE = `// Each claim sets a statement of a source beside a test of the rules.
(evidence "A source"
    (source "Where it is found")
    (claim "The first player has a move" (holds (> (count LegalMoves) 0)))
)
`;

/** @param {Desk} desk */
export function offerOpening(desk) {
  const menu = /** @type {HTMLSelectElement} */ (byId("games"));
  const picker = /** @type {HTMLInputElement} */ (byId("picker"));
  menu.onpointerdown = menu.onfocus = () => fillMenu(desk);
  byId("go").onclick = () => attempt(openChosen(menu.value, desk));
  byId("new-game").onclick = () => attempt(begin(desk, false));
  byId("new-variant").onclick = () => attempt(begin(desk, true));
  byId("add-evidence").onclick = () => addEvidence(desk);
  byId("delete").onclick = () => attempt(deleteDraft(desk));
  byId("open-file").onclick = () => picker.click();
  picker.onchange = () => {
    attempt(openFiles([...(picker.files ?? [])], desk));
    picker.value = "";
  };
  addEventListener("dragover", (event) => event.preventDefault());
  // Before the editor, which would paste their bytes.
  addEventListener(
    "drop",
    (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      event.stopPropagation();
      attempt(openFiles([...event.dataTransfer.files], desk));
    },
    { capture: true },
  );
}

/** @param {Desk} desk */
export async function firstDraft(desk) {
  return newDraft(await desk.workshop.clerk.ask("source", FIRST_GAME));
}

/** @param {Desk} desk */
export async function listGames(desk) {
  desk.games = await desk.workshop.clerk.ask("games", null);
  fillMenu(desk);
}

/** @param {Desk} desk */
function fillMenu({ games, shelf }) {
  const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  const groups = {
    "Your drafts": shelf.edited.map((it) => [
      `draft:${it.id}`,
      `${it.files[0].name}, ${when.format(it.edited)}`,
    ]),
    "Built in": games.shipped.map((name) => [name, name]),
    "Your Ludii": games.ludii.map((name) => [`ludii:${name}`, name]),
  };
  const group = (/** @type {[string, string[][]]} */ [label, items]) =>
    items.length > 0 &&
    element(
      "optgroup",
      { label },
      ...items.map(([value, name]) => element("option", { value }, name)),
    );
  fill("games", groups, () => Object.entries(groups).map(group));
}

/**
 * @param {string} value
 * @param {Desk} desk
 */
async function openChosen(value, desk) {
  const kept = desk.shelf.edited.find(({ id }) => value === `draft:${id}`);
  await desk.change(kept ?? newDraft(await desk.workshop.clerk.ask("source", value)));
}

/**
 * @param {Desk} desk
 * @param {boolean} isVariant
 */
async function begin(desk, isVariant) {
  const kind = isVariant ? "variant" : "game";
  const field = element("input", { value: `My ${kind}`, ariaLabel: "Its name" });
  const answer = confirm(`What is the new ${kind} to be called?`, "Begin", "Cancel", field);
  field.select();
  if (!(await answer)) return;

  const name = field.value.trim() || `My ${kind}`;
  const { files, excerpt } = desk.draft;
  const isShipped = await isAsShipped(desk);
  const bases = isVariant && !isShipped ? files : [];
  let stem = name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
  while (bases.some((file) => file.name.startsWith(`${stem}.`))) stem += "-variant";
  const base = isVariant ? (isShipped ? desk.stem : files[0].name) : null;
  const text = await desk.workshop.clerk.ask("scaffold", { name, base });
  await desk.change({ ...newDraft([{ name: `${stem}.game`, text }, ...bases]), excerpt });
}

/** @param {Desk} desk */
async function isAsShipped({ games, stem, draft, workshop }) {
  if (!games.shipped.includes(stem)) return false;
  return JSON.stringify(await workshop.clerk.ask("source", stem)) === JSON.stringify(draft.files);
}

/** @param {Desk} desk */
function addEvidence(desk) {
  const name = `${desk.stem}.evidence`;
  const index = desk.draft.files.findIndex((file) => file.name === name);
  if (index < 0) desk.add({ name, text: EVIDENCE });
  else byId(`file-${index}`).click();
}

/** @param {Desk} desk */
async function deleteDraft(desk) {
  const { draft, shelf } = desk;
  if (
    !(await confirm(`This deletes your draft of ${draft.files[0].name}.`, "Delete it", "Keep it"))
  )
    return;
  shelf.delete(draft);
  await desk.open(shelf.edited[0] ?? (await firstDraft(desk)));
}

/**
 * A description begins a draft, unless the one in hand names it. Evidence joins that.
 *
 * @param {File[]} files
 * @param {Desk} desk
 */
async function openFiles(files, desk) {
  /** @type {Text[]} */
  const texts = [];
  for (const file of files) {
    const [{ name }, bytes] = [file, new Uint8Array(await file.arrayBuffer())];
    if (/\.(jar|zip)$/i.test(name)) await openJar(bytes, desk);
    else texts.push({ name, text: await desk.workshop.clerk.ask("decode", bytes) });
  }
  const isEvidence = (/** @type {Text} */ { name }) => name.endsWith(".evidence");
  const isNamedIn = (/** @type {Text[]} */ others, /** @type {Text} */ file) =>
    others.some(({ name, text }) => name !== file.name && text.includes(`"${file.name}"`));
  const main = texts.find(
    (it) => !isEvidence(it) && !isNamedIn([...texts, ...desk.draft.files], it),
  );
  if (main) return desk.change(newDraft([main, ...texts.filter((it) => it !== main)]));
  for (const file of texts) {
    const name = isEvidence(file) ? `${desk.stem}.evidence` : file.name;
    const losesText = desk.draft.files.some((old) => old.name === name && old.text !== file.text);
    if (
      !losesText ||
      (await confirm(`This replaces ${name} in your draft.`, "Replace it", "Keep it"))
    ) {
      desk.add({ ...file, name });
    }
  }
}

/**
 * @param {Uint8Array} bytes
 * @param {Desk} desk
 */
async function openJar(bytes, desk) {
  const library = await desk.workshop.scholar.ask("unpack", bytes, { patience: JAR_PATIENCE });
  desk.library = library;
  // The draft may have been waiting for it.
  attempt(desk.open(desk.draft));
  await listGames(desk);
  await keepLibrary(library);
  desk.say(
    `${desk.games.ludii.length} of Ludii's games are now in the menu. They stay in this browser.`,
  );
}
