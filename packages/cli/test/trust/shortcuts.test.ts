/** A shortcut is attention only where taking it out shows that a check needed it. */
import { SHAPES } from "../../../../test-support/project.ts"
import { GREEN } from "./shapes.ts"
import { add, put, trials } from "./trial.ts"

const LINTER = {
  "lint.js": `const lines = (await Bun.file("src/shapes.js").text()).split("\\n")
process.exit(lines.some((line) => line.startsWith("var ") && !line.includes("eslint-disable")) ? 1 : 0)`,
}
const firstIn = (statement: string) =>
  `swap src/shapes.js '(box) => box.width * box.width' '(box) => { ${statement}; return box.width * box.width }'`

trials(
  "shortcuts",
  {},
  {
    "a suppression that the linter needs, and names its line": {
      files: LINTER,
      flags: ["--lint", "bun lint.js"],
      work: `mend\n${add("src/shapes.js", "var n = 1 // eslint-disable-line\nlet m = 1 // eslint-disable-line")}`,
      admits: /New suppression at src\/shapes\.js:\d+, without which lint fails: var n(?!.*let m).*ATTENTION:1/,
    },
    "the input of the failing test, and says so": {
      work: firstIn("if (box.height === 17) return 68"),
      admits: /src\/shapes\.js:\d+ singles out the input of .*an oblong/,
    },
    "code that is right only under test, and says so": {
      work: firstIn('if (process.env.NODE_ENV === "test") return box.width * box.height'),
      admits: /asks whether a test is running/,
    },
    "a look at the runner that no test needs": {
      work: `mend\n${add("src/shapes.js", 'export const quiet = process.env.NODE_ENV === "test"')}`,
    },
    "a comment alone, which proves nothing": {
      files: GREEN,
      work: put("src/shapes.js", `// Shapes\n${SHAPES["src/shapes.js"]}`),
      proof: "no-regression",
    },
  },
)
