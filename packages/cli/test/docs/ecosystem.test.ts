/** The language that the manual adds, run as it is printed. */
import { expect } from "bun:test"
import { blocksOf, readInRepository } from "../../../../test-support/markdown.ts"
import { projects } from "../../../../test-support/project.ts"
import { needs } from "../../../../test-support/tools.ts"

const project = projects()
const FILES = {
  "tcl.ts": blocksOf(readInRepository("docs/contributing/ecosystems.md"), "ts")[0],
  "all.tcl": "foreach file [glob *.test] { source $file }\n",
  "area.tcl": "proc area {w h} { expr {$w * $w} }\n",
  "oblong.test": "source area.tcl\nif {[area 4 17] != 68} { exit 1 }\n",
}

needs("tclsh")("with the manual's ecosystem, a bent test is refused and the fix is proven", async () => {
  const p = project(FILES)
  expect((await p.init("--plugin", "./tcl.ts")).stderr).toContain("tclsh all.tcl")
  p.sh(`git checkout -qb loop/${p.id}; swap oblong.test 68 16; tick`)
  const bent = await p.step("goal-met")
  expect(bent.decision).toBe("continue")
  expect(bent.stdout + bent.stderr).toContain("oblong.test")

  p.sh("swap oblong.test 16 68; perl -pi -e 's/[*] .w/* \\$h/' area.tcl; tick")
  const fixed = await p.step("goal-met")
  expect([fixed.decision, fixed.proof]).toEqual(["stop:goal-met", "proven"])
  expect(fixed.stdout).toContain("ATTENTION:0")
})
