/** What files are, going by the names that each ecosystem gives them. */

export const any =
  (...patterns: readonly RegExp[]): ((path: string) => boolean) =>
  (path) =>
    patterns.some((pattern) => pattern.test(path))

export const isSource = any(/\.([cm]?[jt]sx?|vue|svelte|py|go|rs|rb|java|kt|cs|php|c|cc|cpp|h|swift|sh)$/)

export const isTestFile = any(
  /[._-](test|spec|tst|cy|e2e)(-d)?\.(?!ya?ml$|json$|md$)\w+$/,
  /(^|\/)(test[_-][^/]*|tests?)\.(?!ya?ml$|json$|md$|txt$)\w+$/,
  /[a-z\d](Tests?|IT|Spec)\.(java|kt|scala|cs|fs|swift|php)$/,
  /\.(bats|feature|t)$/,
)

/** Only tests live here, or use these. */
export const isTestSupport = any(
  /(^|\/)(tests?|__tests?__|__mocks__|__snapshots__|__fixtures__|testdata|test[_-]?(data|utils?|helpers?|support|lib|fixtures)|[\w.]+\.Tests?)\//i,
  /\.(snap|ambr|golden|expected|approved\.\w+|snapshot)$/,
  /(^|\/)(conftest\.py|setup[._-]?tests?\.\w+|tests?[._-]?(setup|utils?|helpers?)\.\w+|(jest|vitest|mocha|bun)[._-]setup\.\w+)$/i,
)

/** Often for tests, but a product may have these too. */
export const maybeTestSupport = any(
  /(^|\/)(specs?|e2e|testing|fixtures?|mocks?|stubs|fakes|snapshots?|goldens?|expected|cassettes)\//i,
  /(^|\/|[._-])(expected|expectations?|golden|fixtures?|(test[_-]?)?cases|vectors|answers)([._-][^/]*)?\.(json|jsonl|ya?ml|toml|csv|tsv|txt|xml|out|html)$/i,
  /(^|\/|[._-])(fixtures?|mocks?)\.\w+$/i,
)

export const inProductFolder = any(/^(src|lib|app)\//)

export const isBuildScript = any(/(^|\/)(build|compile|bundle|generate|codegen)\b[^/]*$/)

/** Folders for what a project needs around its product. */
export const isTooling = any(/^(scripts?|tools?|tooling|ci|qa|dev|checks?|support|helpers?|harness|\.\w+)\//)

export const soundsLikeAssertions = any(/helper|support|assert|expect|check(?!out|sum)|harness|matcher|verif/i)

export const soundsLikeHelper = any(/helper|support|assert|expect|harness|matcher/i)

/** A test may hand these to the code, and mending them is ordinary work. */
export const soundsLikeProductData = any(
  /config|settings|schema|locale|i18n|translation|migration|template|manifest|requirements|version/i,
  /(^|\/)(\.[^/]+|go\.(mod|sum|work)|[^/.]+)$|\.(lockb?|css|sql|hbs|ejs|j2|proto|graphql)$|lock\.(json|yaml)$/,
)

export const isRunnerConfig = any(
  /(^|\/)(\.npmrc|\.yarnrc(\.yml)?|\.pnpmfile\.cjs|bunfig\.toml|node\.config\.json|\.env\.test[\w.]*)$/,
  /(^|\/)(jest|vitest|ava|karma|playwright|cypress|babel|nyc)(\.[\w-]+)*\.(config|conf|workspace|projects)\.\w+$/,
  /(^|\/)\.(mocharc|taprc|nycrc|c8rc|babelrc|swcrc|rspec)(\.\w+)?$/,
  /(^|\/)(\.?pytest\.(ini|toml|py)|tox\.(ini|toml)|noxfile\.py|\.coveragerc|(site|user)customize\.py|phpunit\.xml(\.dist)?)$/,
  /^(pytest|unittest)(\/__(main|init)__)?\.py$/,
  /(^|\/)(\.cargo\/config(\.toml)?|\.config\/nextest\.toml|\.mvn\/maven\.config|[\w.]+\.runsettings)$/,
  /(^|\/)(eslint\.config\.\w+|\.eslint(rc[\w.]*|ignore)|biome\.jsonc?|\.oxlintrc\.json|\.prettier(rc[\w.]*|ignore))$/,
  /(^|\/)(\.?ruff\.toml|\.flake8|\.?mypy\.ini|\.?pylintrc|pyrightconfig\.json|\.golangci\.\w+|\.?clippy\.toml)$/,
)

/** These hold build settings and test settings in one piece, which cannot be told apart. */
export const isOpaqueBuildFile = any(
  /(^|\/)(pom\.xml|build\.gradle(\.kts)?|CMakeLists\.txt|[\w.]+\.csproj|Rakefile|[Jj]ustfile|Taskfile\.ya?ml|deno\.jsonc?)$/,
)

export const isLockfile = any(
  /(^|\/)([\w.-]+\.lockb?|(package-lock|npm-shrinkwrap|packages\.lock)\.json|pnpm-lock\.yaml|go\.sum)$/,
)

export const isProse = any(/\.(md|rst|adoc)$/i)
