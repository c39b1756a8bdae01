import js from "@eslint/js";
import globals from "globals";

const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: ["dist"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["src/**", "playground/**"],
    languageOptions: { globals: { ...globals.browser, WORKER_SOURCE: "readonly" } },
    // A description's text has to stay text.
    rules: {
      "no-restricted-properties": ["error", ...markupSinks.map((property) => ({ property }))],
    },
  },
  {
    files: ["test/**", "*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
