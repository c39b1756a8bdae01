// The draft's files, one at a time, with what is wrong in them.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentUnit } from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";

import { byId, element, fill, sentence, withCode } from "../src/dom.js";
import { language, marks } from "./language.js";

/** @import {Quote} from "../src/api.js" */
/** @import {File} from "./drafts.js" */
/** @import {Finding, Range} from "./language.js" */
/** @import {Thread} from "./thread.js" */

const MOST_LISTED = 20;

const [colours, rule] = [marks(), marks()];

export class Editor {
  #view = new EditorView({ parent: byId("editor") });
  /** @type {File[]} */
  #files = [];
  #shown = 0;
  /** @type {EditorState[]} Each file keeps its cursor and its history. */
  #states = [];
  #clerk;
  #onEdit;

  /**
   * @param {Thread} clerk
   * @param {(files: File[]) => void} onEdit
   */
  constructor(clerk, onEdit) {
    this.#clerk = clerk;
    this.#onEdit = onEdit;
  }

  get file() {
    return this.#files[this.#shown];
  }

  /**
   * @param {File[]} files
   * @param {number} shown
   */
  open(files, shown = 0) {
    this.#files = files;
    this.#states = [];
    this.#show(shown);
  }

  /** Lays the text out in the standard way. */
  async format() {
    const { doc } = this.#view.state;
    const insert = await this.#ask("layout");
    if (doc !== this.#view.state.doc || insert === doc.toString()) return;
    const anchor = Math.min(this.#view.state.selection.main.head, insert.length);
    this.#view.dispatch({ changes: { from: 0, to: doc.length, insert }, selection: { anchor } });
  }

  /** @param {Quote[]} source A rule, and then the uses that lead to it. The first in this file lights up. */
  light(source) {
    const { doc } = this.#view.state;
    const quote = source.find(({ file, line }) => file === this.file.name && line <= doc.lines);
    if (!quote) return rule.show(this.#view, []);
    const lines = quote.text.split("\n");
    const from = doc.line(quote.line).from + quote.column - 1;
    const last = doc.line(Math.min(quote.line + lines.length - 1, doc.lines));
    const to = Math.min(
      (lines.length > 1 ? last.from : from) + lines[lines.length - 1].length,
      last.to,
    );
    rule.show(this.#view, [{ from, to, className: "lit" }]);
    if (this.#view.hasFocus || from > doc.length) return;
    // The editor's own way would scroll the board out of sight too.
    const { scrollDOM } = this.#view;
    const top = this.#view.lineBlockAt(from).top - scrollDOM.clientHeight / 3;
    if (Math.abs(top - scrollDOM.scrollTop) > scrollDOM.clientHeight / 3) scrollDOM.scrollTop = top;
  }

  /** @param {number} index */
  #show(index) {
    this.#shown = index;
    this.#view.setState(this.#states[index] ?? this.#newState(this.file.text));
    this.#showFindings(undefined);
    this.#paint();
    const names = this.#files.map(({ name }) => name);
    const tab = (/** @type {string} */ name, /** @type {number} */ own) => {
      const onclick = () => {
        this.#states[this.#shown] = this.#view.state;
        this.#show(own);
      };
      return element(
        "button",
        { id: `file-${own}`, ariaPressed: String(own === index), onclick },
        name,
      );
    };
    fill("files", [names, index], () => names.map(tab));
  }

  /** @param {string} doc */
  #newState(doc) {
    const extensions = [
      [lineNumbers(), lintGutter(), history(), bracketMatching(), closeBrackets()],
      [colours.field, rule.field, indentUnit.of("    "), EditorView.lineWrapping],
      keymap.of(
        [closeBracketsKeymap, defaultKeymap, historyKeymap, searchKeymap, lintKeymap].flat(),
      ),
      EditorView.contentAttributes.of({ "aria-label": "The description", tabindex: "0" }),
      language(
        (about, at) => this.#ask(about, at),
        (findings) => this.#showFindings(findings),
      ),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (!docChanged) return;
        this.#files = this.#files.with(this.#shown, { ...this.file, text: state.doc.toString() });
        this.#onEdit(this.#files);
        this.#paint();
      }),
    ];
    return EditorState.create({ doc, extensions });
  }

  /**
   * @param {string} about
   * @param {number} [at]
   */
  #ask(about, at) {
    return this.#clerk.ask("editor", { about, file: this.file.name, at });
  }

  async #paint() {
    const { doc } = this.#view.state;
    /** @type {(Range & {colour: string})[]} */
    const tokens = await this.#ask("colours").catch(() => []);
    if (doc !== this.#view.state.doc) return;
    const ranges = tokens.map((it) => ({ ...it, className: `token-${it.colour.toLowerCase()}` }));
    colours.show(this.#view, ranges);
  }

  /** @param {Finding[] | undefined} findings */
  #showFindings(findings) {
    const item = (/** @type {Finding} */ { from, to, severity, message, help }) => {
      const onclick = () => {
        const fits = to <= this.#view.state.doc.length;
        if (fits)
          this.#view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
        this.#view.focus();
      };
      const place = element(
        "button",
        { onclick },
        `Line ${this.#view.state.doc.lineAt(from).number}`,
      );
      const advice = help && element("span", { className: "aside" }, " ", ...withCode(help));
      return element("li", { className: severity }, place, " ", ...sentence(message), advice);
    };
    fill("findings", findings ?? null, () => [
      findings?.length === 0 && element("li", { className: "aside" }, "No mistakes were found."),
      ...(findings ?? []).slice(0, MOST_LISTED).map(item),
    ]);
  }
}
