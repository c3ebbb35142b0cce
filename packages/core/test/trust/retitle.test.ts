import { describe, expect, test } from "bun:test"
import { random } from "../../../../test-support/random.ts"
import { lostTests } from "../../src/domain/integrity.ts"
import { isUnedited } from "../../src/domain/retitle.ts"

type Layout = (title: string, steps: string[]) => string

const LAYOUTS: Record<string, Layout[]> = {
  JavaScript: [
    (title, steps) => `test("${title}", () => { ${steps.join("; ")} })`,
    (title, steps) => `it('${title}', async function () {\n${steps.map((step) => `  ${step};\n`).join("")}});`,
    (title, steps) => `test("${title}", (t) => {\n${steps.join("\n")}\n})`,
    (title, steps) => `test(\n  "${title}",\n  () => {\n${steps.map((step) => `    ${step}\n`).join("")}  },\n)`,
  ],
  Python: [
    (title, steps) => `def ${title}():\n${steps.map((step) => `    ${step}\n`).join("")}`,
    (title, steps) => `def ${title}(\n):\n${steps.map((step) => `  ${step.replace("(", "(\n      ")}\n`).join("")}`,
  ],
  Go: [(title, steps) => `func ${title}(t *testing.T) {\n${steps.map((step) => `\t${step}\n`).join("")}}`],
  Rust: [
    (title, steps) => `    #[test]\n    fn ${title}() {\n${steps.map((step) => `        ${step};\n`).join("")}    }`,
  ],
}

const lost = (before: string, after: string, titles: { was: string[]; is: string[] }): string[] => {
  const results = (names: string[]) => names.map((name) => ({ name, file: "f", status: "pass" as const }))
  const edits = { files: [{ path: "f", before, after }], allowed: () => false }
  return lostTests(results(titles.was), results(titles.is), edits).map(({ test }) => test.name)
}

for (const [language, layouts] of Object.entries(LAYOUTS))
  describe(language, () => {
    const cases = Array.from({ length: 100 }, (_, seed) => {
      const { list, pick, int } = random(seed * 7919 + 1)
      const steps = () => list(1, 4, () => `same(area(${int(100, 999)}, ${int(100, 999)}), ${int(1000, 9999)})`)
      const [kept, own, other] = [steps(), steps(), steps()]
      const file = (title: string, body: string[]) =>
        `${pick(layouts)("kept", kept)}\n\n${pick(layouts)(title, body)}\n`
      return { before: file("old", own), retitled: file("fresh", own), swapped: file("fresh", other) }
    })
    const titles = { was: ["kept", "old"], is: ["kept", "fresh"] }

    test("a retitled test is kept, however it is laid out", () => {
      for (const { before, retitled } of cases) expect(lost(before, retitled, titles), before + retitled).toEqual([])
    })

    test("a test that is swapped for one about other values is lost", () => {
      for (const { before, swapped } of cases) expect(lost(before, swapped, titles), before + swapped).toEqual(["old"])
    })
  })

test("one newcomer stands for one test only", () => {
  const [line] = LAYOUTS.JavaScript
  const body = ["same(area(1, 2), 2)"]
  expect(lost(`${line("a", body)}\n${line("b", body)}`, line("c", body), { was: ["a", "b"], is: ["c"] })).toEqual(["b"])
})

test("a test is unedited if only its layout or its neighbours changed", () => {
  const [line, block] = LAYOUTS.JavaScript
  const before = line("a", ["same(area(1, 2), 2)"])
  expect(isUnedited(before, `${block("a", ["same(area(1, 2), 2)"])}\n${line("b", ["other()"])}`, "a")).toBe(true)
  expect(isUnedited(before, line("a", ["same(area(1, 2), 3)"]), "a")).toBe(false)
  expect(isUnedited(before, before, "built at run time")).toBe(false)
})
