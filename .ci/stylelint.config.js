// Holds the styles to the oldest browsers in package.json. MDN's data has the properties; caniuse's, the units and syntax.
import manifest from "./package.json" with { type: "json" };

// A browser that ignores these loses nothing that matters. Write -webkit-user-select beside user-select.
const HARMLESS = ["-webkit-tap-highlight-color", "overscroll-behavior", "scrollbar-width", "user-select"];
const HARMLESS_IN_CANIUSE = [
  "css-overscroll-behavior",
  "css-scrollbar",
  "css-touch-action",
  "css3-cursors",
  "css3-cursors-grab",
  "css3-cursors-newer",
];

export default {
  plugins: ["stylelint-browser-compat", "stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/browser-compat": [
      true,
      {
        browserslist: manifest.browserslist,
        allow: { partialImplementation: true, prefix: false, features: HARMLESS.map((name) => `properties.${name}`) },
      },
    ],
    "plugin/no-unsupported-browser-features": [
      true,
      { browsers: manifest.browserslist, ignorePartialSupport: true, ignore: HARMLESS_IN_CANIUSE },
    ],
  },
};
