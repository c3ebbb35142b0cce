import { afterAll, expect, test } from "bun:test"
import { lstatSync, mkdirSync, mkdtempSync, readlinkSync, realpathSync, rmSync, statSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { $ } from "bun"
import { Copier } from "../src/services/copier.ts"

const root = realpathSync(mkdtempSync(join(tmpdir(), "copier-")))
afterAll(() => rmSync(root, { recursive: true, force: true }))
const project = join(root, "project")
mkdirSync(join(project, "deps"), { recursive: true })
await $`sh -c ${'echo 12345678 > old; touch -t 200101010000 old; ln -s ../src near; ln -s "$PWD/old" far; ln -s ../../lib out'}`.cwd(
  join(project, "deps"),
)

const borrowed = (room?: number): string => {
  const scratch = mkdtempSync(join(root, "scratch-"))
  new Copier(project, scratch, room).copyOrLink(join(project, "deps"), join(scratch, "deps"))
  return scratch
}

test("a link into the project leads into the checkout, and any other where it did", () => {
  const scratch = borrowed()
  const targets = ["near", "far", "out"].map((name) => readlinkSync(join(scratch, "deps", name)))
  expect(targets).toEqual([join(scratch, "src"), join(scratch, "deps/old"), join(root, "lib")])
})

test("a copy is as old as its original, so that no build takes it for fresh", () => {
  expect(statSync(join(borrowed(), "deps/old")).mtime.getFullYear()).toBe(2001)
})

test("only a folder for which there is no room is linked", () => {
  expect([9, 8].map((room) => lstatSync(join(borrowed(room), "deps")).isSymbolicLink())).toEqual([false, true])
})
