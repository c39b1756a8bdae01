// The draft in hand, which joins the editor, the board and the browser's storage.

import { byId, element, fill } from "../src/dom.js";
import { attempt, mayDropGame, setTable } from "../src/table.js";
import { newDraft } from "./drafts.js";
import { Editor } from "./editor.js";
import { clearStudy, offerComparisons, offerStudies } from "./studies.js";

/** @import {View} from "../src/api.js" */
/** @import {Draft, File, Library, Shelf} from "./drafts.js" */
/** @import {Workshop} from "./workshop.js" */

export class Desk {
  draft = newDraft([]);
  /** @type {Library | undefined} The user's own, which counts before a draft's excerpt. */
  library;
  /** @type {{shipped: string[], ludii: string[]}} */
  games = { shipped: [], ludii: [] };
  #game;

  /**
   * @param {Workshop} workshop
   * @param {Shelf} shelf
   */
  constructor(workshop, shelf) {
    this.workshop = workshop;
    this.shelf = shelf;
    this.editor = new Editor(workshop.clerk, (files) => this.#edit(files));
    this.#game = setTable(
      workshop,
      (play) => this.#keep({ play }),
      (view) => this.#follow(view),
    );
    offerStudies(workshop.scholar, this.#game);
  }

  /** The description's name, without its ending. */
  get stem() {
    return this.draft.files[0].name.replace(/\.\w+$/, "");
  }

  /**
   * Goes on to another draft, if the user agrees to what that would lose. An edited one stays on the shelf.
   *
   * @param {Draft} draft
   */
  async change(draft) {
    if (this.draft.id || (await mayDropGame())) await this.open(draft);
  }

  /** @param {Draft} draft */
  open(draft) {
    this.draft = draft;
    this.shelf.take(draft);
    this.workshop.library = this.library ?? draft.excerpt;
    this.workshop.open(draft.files);
    const shown = this.#game.load(draft.play);
    this.editor.open(draft.files);
    clearStudy();
    fill("name", draft.files[0].name, () => [draft.files[0].name]);
    fill("description", null, () => []);
    return shown;
  }

  /** @param {File} file It takes the place of any of its name. */
  add(file) {
    const known = this.draft.files.findIndex(({ name }) => name === file.name);
    const index = known < 0 ? this.draft.files.length : known;
    const files = this.draft.files.toSpliced(index, 1, file);
    this.#edit(files);
    this.editor.open(files, index);
  }

  /** @param {string} message Something that is no failure. */
  say(message) {
    const notice = element("p", { className: "notice" }, message);
    byId("notices").replaceChildren(notice);
    setTimeout(() => notice.remove(), 6000);
  }

  /** @param {File[]} files */
  #edit(files) {
    this.#keep({ files, edited: Date.now() });
    this.workshop.edit(files);
    attempt(this.#game.refresh());
  }

  /** @param {Partial<Draft>} change */
  #keep(change) {
    Object.assign(this.draft, change);
    try {
      this.shelf.keep(this.draft);
    } catch {
      this.say("This browser has no room to keep the draft. Save it as a file.");
    }
    byId("delete").hidden = !this.draft.id;
  }

  /** @param {View} view */
  #follow(view) {
    const reason = view.isStale
      ? undefined
      : view.last?.reasons.find(({ kind }) => kind === "rule");
    this.editor.light(reason?.source ?? []);
    const base = /^\s*\(extends\s+"([^"]+)"/m.exec(this.draft.files[0].text)?.[1];
    offerComparisons(view, [...new Set([...(base ? [base] : []), ...this.games.shipped])]);
  }
}
