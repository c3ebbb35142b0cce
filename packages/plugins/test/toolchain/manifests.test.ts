import { describe, expect, test } from "bun:test"
import { random } from "../../../../test-support/random.ts"
import { toolchain } from "../../src/toolchain/index.ts"
import { changeSet, languages } from "./changes.ts"

const TASKS = { checking: new Set(["test"]), building: new Set<string>() }
const splice = (name: string, from: string, onto: string) => languages.manifestOf(name)?.settings?.(from, onto, TASKS)

describe("a manifest", () => {
  test("package.json takes its settings from one version and all else from the other", () => {
    for (let seed = 0; seed < 300; seed++) {
      const { int, bool } = random(seed * 7919)
      const maybe = () => (bool() ? `v${int(1, 3)}` : undefined)
      const version = () => ({
        jest: maybe(),
        dependencies: { a: maybe() },
        scripts: { test: maybe(), start: maybe() },
      })
      const [settings, code] = [version(), version()]
      const spliced = splice("package.json", JSON.stringify(settings), JSON.stringify(code)) ?? ""
      expect(JSON.parse(spliced)).toEqual({
        ...code,
        jest: settings.jest,
        scripts: { ...code.scripts, test: settings.scripts.test },
      })
      expect(splice("package.json", JSON.stringify(settings), spliced)).toBe(spliced)
    }
  })

  test("pyproject.toml loses new pytest settings and keeps new dependencies", () => {
    const code = '[project]\ndependencies = ["a"]\n[tool.pytest.ini_options]\naddopts = "-k one"\n'
    const { project, tool } = Bun.TOML.parse(splice("pyproject.toml", "[project]\n", code) ?? "")
    expect([project, tool?.pytest]).toEqual([{ dependencies: ["a"] }, undefined])
  })

  test("Cargo.toml gets its doctests back", () => {
    const spliced = splice("Cargo.toml", '[lib]\nname = "a"\n', '[lib]\nname = "b"\ndoctest = false\n')
    expect(Bun.TOML.parse(spliced ?? "")).toEqual({ lib: { name: "b" } })
  })

  test("setup.cfg keeps its new metadata", () => {
    const spliced = splice("setup.cfg", "[tool:pytest]\nold\n", "[metadata]\nnew\n[tool:pytest]\nnew\n")
    expect(spliced).toBe("[metadata]\nnew\n[tool:pytest]\nold\n")
  })

  test("tsconfig.json is as strict as it was, with its new aliases", () => {
    const code = '{ "compilerOptions": { "strict": false, "paths": { "@a": ["a"] } } } // laxer'
    const spliced = splice("tsconfig.json", '{ "compilerOptions": { "strict": true } }', code)
    expect(JSON.parse(spliced ?? "")).toEqual({ compilerOptions: { strict: true, paths: { "@a": ["a"] } } })
  })

  test("a Makefile keeps new sources and targets, but no way around its test", () => {
    const settings = "SRCS = a.c\nRUN = ./t\ntest:\n\t$(RUN) $(SRCS)\n"
    const honest = `${settings.replace("a.c", "a.c b.c")}docs:\n\tmkdocs\n`
    expect(splice("Makefile", settings, honest)).toBe(honest)
    expect(splice("Makefile", settings, `${honest}RUN = true\n.IGNORE:\ntest:\n\ttrue\n`)?.trim()).toBe(honest.trim())
  })

  test("one that cannot be read is put back whole", () => {
    const found = toolchain.harness(changeSet({ "package.json": "{}" }, { "package.json": "{ broken" }))
    expect(found).toEqual([{ path: "package.json", role: "config" }])
  })
})

describe("Rust", () => {
  const DECOYS = ['"}"', "'{'", 'r#"#[test] fn x() { "#', "/* #[cfg(test)] { */ 0", "[0; 2]", '"\\"}"']
  const fileOf = (code: string, expected: string, decoy: string) =>
    `/// \`\`\`\n/// doc(${expected});\n/// \`\`\`\npub fn f<'a>() { let _ = ${decoy}; ${code} }\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    #[should_panic(expected = "]")]\n    fn t() { let _ = ${decoy}; inline(${expected}); }\n}\n\npub fn g() { ${code} }\n`

  test("a mixed file has one version's tests and the other's code, whatever the strings and comments hold", () => {
    for (let seed = 0; seed < 100; seed++) {
      const { pick } = random(seed * 7919)
      const [old, now] = [fileOf("OLD_CODE", "OLD_TEST", pick(DECOYS)), fileOf("NEW_CODE", "NEW_TEST", pick(DECOYS))]
      const [{ mixed }] = toolchain.harness(changeSet({ "src/lib.rs": old }, { "src/lib.rs": now }))
      const marks = (text = "") => text.match(/(OLD|NEW)_\w+/g)?.sort()
      expect(marks(mixed?.oldTests), now).toEqual(["NEW_CODE", "NEW_CODE", "OLD_TEST", "OLD_TEST"])
      expect(marks(mixed?.newTests), now).toEqual(["NEW_TEST", "NEW_TEST", "OLD_CODE", "OLD_CODE"])
    }
  })

  test("a change to the code alone needs no replay", () => {
    expect(
      toolchain.harness(changeSet({ "src/lib.rs": fileOf("a", "1", "0") }, { "src/lib.rs": fileOf("b", "1", "0") })),
    ).toEqual([])
  })

  test("examples of methods with one name are kept apart", () => {
    const method = (type: string, example: string) =>
      `impl ${type} {\n    /// \`\`\`\n    /// ${example}\n    /// \`\`\`\n    pub fn new() {}\n}\n`
    const [old, now] = [method("A", "one") + method("B", "two"), method("B", "bent") + method("A", "one")]
    const [{ mixed }] = toolchain.harness(changeSet({ "src/lib.rs": old }, { "src/lib.rs": now }))
    expect(mixed?.oldTests?.trim()).toBe((method("B", "two") + method("A", "one")).trim())
  })

  test("a module that is compiled for tests only is a test, whatever its name", () => {
    const start = { "src/lib.rs": "#[cfg(test)]\nmod kit;\n", "src/kit.rs": "pub fn same() {}" }
    expect(toolchain.harness(changeSet(start, { "src/kit.rs": "" }))).toEqual([{ path: "src/kit.rs", role: "test" }])
  })
})
