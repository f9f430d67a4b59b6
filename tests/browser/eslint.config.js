import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["tests/**"], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  // The page's scripts share one scope. Each names what it takes from the others, and what it gives them.
  { files: ["src/**"], languageOptions: { sourceType: "script", globals: globals.browser } },
];
