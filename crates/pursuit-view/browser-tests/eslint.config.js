// Run from the crate's folder, so that it covers the page's source as well.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["browser-tests/**"], languageOptions: { globals: globals.node } },
];
