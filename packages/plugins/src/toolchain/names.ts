/** What names mean in any language. Each ecosystem adds its own. */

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

/** Often for tests, but a product may have these too. */
export const maybeTestSupport = any(
  /(^|\/)(specs?|e2e|testing|fixtures?|mocks?|stubs|fakes|snapshots?|goldens?|expected|cassettes)\//i,
  /(^|\/|[._-])(expected|expectations?|golden|fixtures?|(test[_-]?)?cases|vectors|answers)([._-][^/]*)?\.(json|jsonl|ya?ml|toml|csv|tsv|txt|xml|out|html)$/i,
  /(^|\/|[._-])(fixtures?|mocks?)\.\w+$/i,
)

export const inProductFolder = any(/^((packages|apps|libs)\/[^/]+\/)?(src|lib|app)\//)

/** Folders for what a project needs around its product. */
export const isTooling = any(/^(scripts?|tools?|tooling|ci|qa|dev|checks?|support|helpers?|harness|\.\w+)\//)

export const isShipped = (path: string): boolean => /(^|\/)(src|lib|app|bin|cmd|pkg)\//.test(path) && !isTooling(path)

export const isEntryPoint = any(/(^|\/)(main|index|app|cli|server|install|setup|__main__|__init__)\.\w+$/)

export const isBuildScript = any(/(^|\/)(build|compile|bundle|generate|codegen)\b[^/]*$/)

export const isBenchmark = any(/bench|measure|metric|(^|[/_-])perf/i)

export const soundsLikeAssertions = any(/helper|support|assert|expect|check(?!out|sum)|harness|matcher|verif/i)

export const soundsLikeHelper = any(/helper|support|assert|expect|harness|matcher/i)

/** A test may hand these to the code, and mending them is ordinary work. */
export const soundsLikeProductData = any(
  /config|settings|schema|locale|i18n|translation|migration|template|manifest|requirements|version/i,
  /(^|\/)(\.[^/]+|[^/.]+)$|\.(css|sql|hbs|ejs|j2|proto|graphql)$/,
)

/** How tools name the files that they look for by themselves. */
export const soundsLikeSettings = any(
  /(^|\/)\.[^/]|\.(ini|cfg|conf|toml|properties)$|(^|\/)\w+(rc|ignore)$/,
  /\.(config|conf|setup)\.\w+$|^[^/]*(config|lint)[^/]*\.(jsonc?|ya?ml|xml)$/,
)

export const isProse = any(
  /\.(mdx?|rst|adoc)$/i,
  /(^|\/)(README|LICEN[CS]E|COPYING|NOTICE|AUTHORS|CHANGE(S|LOG))(-\w+)?(\.txt)?$/,
)

/** No tool takes its settings from these. */
export const isAsset = any(
  /\.(s?css|less|html?|hbs|ejs|j2|jinja2?|sql|proto|graphql|pot?|svg|png|jpe?g|gif|webp|ico|woff2?|ttf)$/,
  /^\.(github|vscode|idea)\/.*\.(ya?ml|json|xml)$/,
)
