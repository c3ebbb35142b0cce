/** Takes new code through the gate in Ruby or Java: with a hollow test, and then with an exact one. */
import { expect } from "bun:test"
import { projects } from "./project.ts"
import { TOOL_PROJECTS } from "./tool-projects.ts"
import { CURRENT, needs, pathWith } from "./tools.ts"

const RUBY = {
  code: (text: string) =>
    `${text}def rim(width, height)\n  2 * (width + height)\nend\ndef spare(side)\n  side * 4\nend\n`,
  hollow: "rim(2, 5)",
}
const JAVA = {
  code: (text: string) =>
    text.replace(
      /}\n$/,
      "\n  static int rim(int w, int h) { return 2 * (w + h); }\n  static int spare(int side) { return side * 4; }\n}\n",
    ),
  test: (body: string) => `  @Test public void rim() { ${body}; }\n}\n`,
  hollow: "Area.rim(2, 5)",
  exact: "assertEquals(14, Area.rim(2, 5))",
}
const LANGUAGES = {
  Minitest: {
    ...RUBY,
    test: (body: string) => `  def test_rim\n    ${body}\n  end\nend\n`,
    exact: "assert_equal 14, rim(2, 5)",
  },
  RSpec: { ...RUBY, test: (body: string) => `  it("rim") { ${body} }\nend\n`, exact: "expect(rim(2, 5)).to eq(14)" },
  Maven: JAVA,
  Gradle: JAVA,
}

export const tryNewCode = (runner: keyof typeof LANGUAGES, name: keyof typeof TOOL_PROJECTS = runner) => {
  const project = projects()
  const language = LANGUAGES[runner]
  const tool = TOOL_PROJECTS[name]
  needs(...tool.needs)(
    `${name}: a hollow test goes back, an exact one proves, and untested code is named`,
    async () => {
      const mended = tool.files[tool.code].replace("width * width", "width * height")
      const p = project({ ...tool.files, [tool.code]: mended })
      if (name === "Gradle") p.env.PATH = pathWith(CURRENT)
      const claimWith = (body: string) => {
        const tests = tool.files[tool.test].replace(/(end|})\n$/, language.test(body))
        p.write({ [tool.code]: language.code(mended), [tool.test]: tests }).sh("tick")
        return p.step("goal-met")
      }
      await p.init("--verify", tool.verify, "--condition", "There is a rim")

      const hollow = await claimWith(language.hollow)
      expect(hollow.decision).toBe("continue")
      expect(hollow.stdout + hollow.stderr).toMatch(/still pass with .*rim/)

      const exact = await claimWith(language.exact)
      expect([exact.decision, exact.proof]).toEqual(["stop:goal-met", "proven"])
      expect((await p.status()).attention).toMatchObject([{ text: expect.stringContaining("spare") }])
    },
  )
}
