import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["build*/", "**/*.tsx"] }, // .tsx is a Tiled tileset here
  js.configs.recommended,
  ...typescript.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node, Phaser: "readonly" } } },
  { files: ["tests/bench/*.js"], rules: { "@typescript-eslint/no-require-imports": "off" } },
];
