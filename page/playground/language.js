// What the editor knows of the language. All of it comes from the engine, as in the language server.

import { autocompletion, snippet } from "@codemirror/autocomplete";
import { linter } from "@codemirror/lint";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, hoverTooltip } from "@codemirror/view";

import { element, withCode } from "../src/dom.js";

/** @import {CompletionContext} from "@codemirror/autocomplete" */
/** @import {DecorationSet} from "@codemirror/view" */

/**
 * @typedef {{from: number, to: number}} Range
 * @typedef {Range & {severity: "error" | "warning", code: string, message: string, help: string | null}} Finding
 * @typedef {{text: string, needsBrackets: boolean, detail: string, doc: string}} Suggestion
 * @typedef {(about: string, at?: number) => Promise<any>} Ask A question about the file that is shown.
 */

const PAUSE_BEFORE_FINDINGS_MS = 350;

/** Marks that are set from outside, and follow the text until they are set again. */
export function marks() {
  /** @type {import("@codemirror/state").StateEffectType<DecorationSet>} */
  const set = StateEffect.define();
  const field = StateField.define({
    create: () => Decoration.none,
    update: (own, { changes, effects }) =>
      effects.find((effect) => effect.is(set))?.value ?? own.map(changes),
    provide: (field) => EditorView.decorations.from(field),
  });
  /** @type {(view: EditorView, ranges: (Range & {className: string})[]) => void} */
  const show = (view, ranges) => {
    const fitting = ranges.filter(({ from, to }) => from < to && to <= view.state.doc.length);
    const made = fitting.map((it) =>
      Decoration.mark({ class: it.className }).range(it.from, it.to),
    );
    view.dispatch({ effects: set.of(Decoration.set(made, true)) });
  };
  return { field, show };
}

/**
 * @param {Ask} ask
 * @param {(findings: Finding[]) => void} onFindings
 */
export function language(ask, onFindings) {
  const facts = { commentTokens: { line: "//" }, closeBrackets: { brackets: ["(", "{", '"'] } };
  return [
    EditorState.languageData.of(() => [facts]),
    linter((view) => diagnose(view, ask, onFindings), { delay: PAUSE_BEFORE_FINDINGS_MS }),
    autocompletion({ override: [(context) => complete(context, ask)], icons: false }),
    hoverTooltip(async (_, at) => {
      const meaning = await ask("meaning", at).catch(() => null);
      const create = () => ({ dom: prose(meaning.text) });
      return meaning && { pos: meaning.from, end: meaning.to, create };
    }),
  ];
}

/**
 * @param {EditorView} view
 * @param {Ask} ask
 * @param {(findings: Finding[]) => void} onFindings
 */
async function diagnose(view, ask, onFindings) {
  const { doc } = view.state;
  /** @type {Finding[]} */
  const findings = await ask("findings").catch(({ message }) => [
    { from: 0, to: 0, severity: "error", code: "", message, help: null },
  ]);
  if (view.state.doc !== doc) return [];
  onFindings(findings);
  return findings.map(({ from, to, severity, message, help }) => {
    const renderMessage = () => prose([message, help].filter(Boolean).join("\n\n"));
    return { from, to, severity, message, renderMessage };
  });
}

/**
 * @param {CompletionContext} context
 * @param {Ask} ask
 */
async function complete(context, ask) {
  if (!context.explicit && !context.matchBefore(/[\w("<]$/)) return null;
  /** @type {(Range & {suggestions: Suggestion[]}) | null} */
  const found = await ask("completions", context.pos).catch(() => null);
  if (!found) return null;
  const options = found.suggestions.map(({ text, needsBrackets, detail, doc }, index) => {
    const apply = snippet(detail === `(${text})` ? detail : `(${text} \${})`);
    const info = () => prose(`\`${detail}\`\n\n${doc}`);
    const sortText = String(index).padStart(5, "0");
    return { label: text, sortText, info, ...(needsBrackets && { apply }) };
  });
  return { from: found.from, to: found.to, options };
}

/** @param {string} markdown Only its code and its paragraphs are shown as such. */
function prose(markdown) {
  /** @type {(part: string, index: number) => HTMLElement[]} */
  const blocksOf = (part, index) => {
    if (index % 2) return [element("pre", {}, part.trim())];
    const paragraphs = part.split("\n\n").filter((text) => /\w/.test(text));
    return paragraphs.map((text) => element("p", {}, ...withCode(text)));
  };
  return element("div", { className: "prose" }, ...markdown.split(/```\w*/).flatMap(blocksOf));
}
