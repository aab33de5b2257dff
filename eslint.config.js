import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/", "dist/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": ["error", { destructuring: "all" }] } },
  { files: ["collector/**"], languageOptions: { globals: globals.browser } },
  { files: ["jvm-tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
