import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["public/", "dist/", ".cache/", "content/", "**/testdata/"] },
  js.configs.recommended,
  {
    languageOptions: { sourceType: "module", globals: globals.browser },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector: "ExportNamedDeclaration[declaration=null][specifiers.length=0]",
          message: "The minifier turns an empty export into a syntax error, and tsc needs none.",
        },
      ],
      "no-script-url": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
