// The rules for the project's JavaScript. tools/lint puts the packages of tools/npm/lint on NODE_PATH.
const globals = require("globals");

const named = (...names) => Object.fromEntries(names.map((name) => [name, "writable"]));
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

module.exports = [
    require("@eslint/js").configs.recommended,
    {
        rules: {
            "eqeqeq": ["error", "always", {null: "ignore"}],
            "no-eval": "error",
            "no-var": "error",
            "prefer-const": ["error", {destructuring: "all"}],
        },
    },
    {files: ["**/*.js"], languageOptions: {globals: globals.browser}},

    // Text from the game must stay text.
    {
        files: ["src/cli/inspector/page/*.js"],
        rules: {"no-restricted-properties": ["error", ...markup.map((property) => ({property}))]},
    },

    // The scripts of a game's page share their top-level names.
    {
        files: ["src/cli/web/*.js", "src/hosts/web/page/*.js"],
        languageOptions: {sourceType: "script", globals: named("createGame", "run", "SaveFolder")},
        rules: {"no-redeclare": ["error", {builtinGlobals: false}], "no-unused-vars": ["error", {vars: "local"}]},
    },

    // Tests run in Node. Those that drive Chromium hand it functions, which use the page's names.
    {files: ["**/*.mjs"], languageOptions: {globals: globals.node}},
    {files: ["tests/page/*.mjs", "tests/platforms/web/*.mjs"], rules: {"no-undef": "off"}},
];
