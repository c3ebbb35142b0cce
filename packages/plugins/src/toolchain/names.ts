/** The naming conventions that many languages share. Each ecosystem adds its own. */

export const any =
  (...patterns: readonly RegExp[]): ((path: string) => boolean) =>
  (path) =>
    // Unlike `test`, this keeps no state in a plugin's pattern that has the `g` flag.
    patterns.some((pattern) => path.search(pattern) >= 0)

export const TESTS = [
  /[._-](test|spec|tst|e2e)\.(?!ya?ml$|json$|md$)\w+$/,
  /(^|\/)(test[_-][^/]*|tests?)\.(?!ya?ml$|json$|md$|txt$)\w+$/,
]

export const SUPPORT = [
  /(^|\/)(tests?|testdata|test[_-]?(data|utils?|helpers?|support|lib|fixtures))\//i,
  /\.(golden|expected|approved\.\w+|snapshot)$/,
  /(^|\/)(setup[._-]?tests?|tests?[._-]?(setup|utils?|helpers?))\.\w+$/i,
]

export const SETTINGS = [/(^|\/)\.env\.test[\w.]*$/]

/** Where projects keep their source. Such a folder inside a test folder or a hidden one does not count. */
export const inSourceFolder = any(/^((?!\.|_*test\w*\/)[^/]+\/)*(src|lib|app|bin|cmd|pkg)\//)

/** The file that a language starts or imports for a folder. */
export const isEntryPoint = any(/(^|\/)(main|index|__main__|__init__)\.\w+$/)

/** A dotfile or `<tool>.config.js`: the two ways to name a file that a tool finds by itself. */
export const isToolFile = any(/(^|\/)\.[^/]|\.conf(ig)?\.\w+$/)

export const isProse = any(
  /\.(mdx?|rst|adoc)$/i,
  /(^|\/)(README|LICEN[CS]E|COPYING|NOTICE|AUTHORS|CHANGE(S|LOG))(-\w+)?(\.txt)?$/,
)

/** No tool that a check runs takes its settings from these formats. */
export const isAsset = any(
  /\.(s?css|less|html?|hbs|ejs|j2|jinja2?|sql|proto|graphql|pot?|svg|png|jpe?g|gif|webp|ico|woff2?|ttf)$/,
  /^\.(github|vscode|idea)\/.*\.(ya?ml|json|xml)$/,
)
