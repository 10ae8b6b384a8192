// Holds the scripts to the oldest browsers in package.json. Biome checks their style, and tsc's `lib` the built-in methods.
import compat from "eslint-plugin-compat";
import manifest from "./package.json" with { type: "json" };

const tooNew = "The oldest supported browsers lack this.";
// The plugin cannot tell what kind of object a method is called on.
const NEWER_MEMBERS = "checkVisibility inert requestSubmit showPicker showPopover startViewTransition togglePopover";
// Nor does it know static methods of the web's own classes.
const NEWER_STATICS = ["AbortSignal.any", "AbortSignal.timeout", "Response.json", "URL.canParse", "URL.parse"].map(
  (name) => name.split("."),
);

export default [
  {
    languageOptions: { ecmaVersion: 2022 },
    plugins: { compat },
    settings: { browsers: manifest.browserslist, lintAllEsApis: true },
    rules: {
      "compat/compat": "error",
      "no-restricted-globals": [
        "error",
        ...["reportError", "requestIdleCallback", "structuredClone"].map((name) => ({ name, message: tooNew })),
      ],
      "no-restricted-properties": [
        "error",
        ...NEWER_MEMBERS.split(" ").map((property) => ({ property, message: tooNew })),
        ...NEWER_STATICS.map(([object, property]) => ({ object, property, message: tooNew })),
      ],
      "no-restricted-syntax": [
        "error",
        { selector: "StaticBlock", message: tooNew },
        { selector: "Literal[regex.pattern=/\\(\\?<[=!]/]", message: tooNew },
      ],
    },
  },
  { files: ["**/old-browser.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];
