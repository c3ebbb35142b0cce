/** Tidying passes unasked, and a rewrite that checks less is named, with real runs of both versions. */
import { SHAPES } from "../../../../test-support/project.ts"
import { AREA, GREEN, HEAD } from "./shapes.ts"
import { put, trials } from "./trial.ts"

const oblong = (...lines: string[]) => put(AREA, `${HEAD}test("an oblong", () => {\n${lines.join("\n")}\n})`)
const BOX = "{ width: 4, height: 17 }"
const ASSERTS = `expect(area(${BOX})).toBe(68)`
const proof = "no-regression"

trials(
  "a rewritten test",
  { before: `mend\n${oblong(ASSERTS)}git commit -qam one`, files: { ...SHAPES, ...GREEN } },
  {
    "in another style": { work: oblong(`if (area(${BOX}) !== 68) throw new Error("wrong")`), proof },
    "that swallows its failure, with attention": {
      work: oblong(`try { ${ASSERTS} } catch {}`),
      proof,
      admits: /an oblong notices less than it did/,
    },
    "that returns at once, with attention": {
      work: oblong("if (area) return", ASSERTS),
      proof,
      admits: /an oblong was rewritten, and no longer runs area/,
    },
    "whose fixture moved": {
      before: `mend\n${put("test/box.json", '{ "width": 4, "height": 17 }')}${oblong('expect(area(require("./box.json"))).toBe(68)')}git add -A; git commit -qm box`,
      work: `mkdir test/fixtures; git mv test/box.json test/fixtures/oblong.json; swap ${AREA} ./box.json ./fixtures/oblong.json`,
      proof,
    },
  },
)
