import js from "@eslint/js";
import globals from "globals";

const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["src/**"],
    languageOptions: { globals: globals.browser },
    // A description's text has to stay text.
    rules: {
      "no-restricted-properties": ["error", ...markupSinks.map((property) => ({ property }))],
    },
  },
  { files: ["test/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
