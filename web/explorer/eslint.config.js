import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["site/", "test/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-shadow": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Text from a file or a link must stay text.",
        })),
      ],
    },
  },
  {
    files: ["page/**"],
    languageOptions: { globals: globals.browser },
  },
  { files: ["tools/**"], languageOptions: { globals: globals.node } },
];
