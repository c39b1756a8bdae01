// The page as the playground has it: the back end is the engine that came within it.

import { confirm } from "../src/dialog.js";
import { byId, element } from "../src/dom.js";
import { attempt } from "../src/table.js";
import { Desk } from "./desk.js";
import { Shelf } from "./drafts.js";
import { keptLibrary } from "./library.js";
import { firstDraft, listGames, offerOpening } from "./opening.js";
import { download, linkTo, pageWith, savedWith, takeLink } from "./sharing.js";
import { Workshop } from "./workshop.js";

const saved = savedWith();
const desk = new Desk(
  new Workshop(window.engineModule),
  new Shelf(`${location.pathname} ${saved?.saved}`),
);

async function start() {
  desk.library = await keptLibrary();
  const link = takeLink();
  const kept = desk.shelf.own ?? saved?.draft ?? desk.shelf.latest;
  const draft = (await link.catch(() => undefined)) ?? kept ?? (await firstDraft(desk));
  await Promise.all([desk.open(draft), listGames(desk)]);
  await link;
}

async function followLink() {
  const draft = await takeLink();
  if (draft) await desk.change(draft);
}

/** What the draft uses of Ludii's library, if anything. */
async function excerpt() {
  const files = await desk.workshop.clerk.ask("excerpt", null);
  return Object.keys(files ?? {}).length > 0 ? files : undefined;
}

async function shareLink() {
  const field = element("input", {
    value: await linkTo(desk.draft),
    readOnly: true,
    ariaLabel: "The link",
  });
  const isCopied = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  const need = (await excerpt()) ? " Whoever opens it needs a Ludii.jar of their own." : "";
  const message = `${isCopied ? "The link is copied" : "Copy this link"}. It holds the rules and the game so far.${need}`;
  confirm(message, "Done", null, field);
  field.select();
}

async function savePage() {
  download(`${desk.stem}.html`, pageWith(desk.draft, await excerpt()));
}

/** @param {string} shown */
function showPanel(shown) {
  for (const name of ["rules", "studies"]) {
    byId(`${name}-panel`).hidden = name !== shown;
    byId(`${name}-tab`).ariaPressed = String(name === shown);
  }
}

offerOpening(desk);
byId("rules-tab").onclick = () => showPanel("rules");
byId("studies-tab").onclick = () => showPanel("studies");
byId("format").onclick = () => attempt(desk.editor.format());
byId("save").onclick = () => download(desk.editor.file.name, desk.editor.file.text);
byId("share").onclick = () => attempt(shareLink());
byId("save-page").onclick = () => attempt(savePage());
addEventListener("hashchange", () => attempt(followLink()));
attempt(start());
