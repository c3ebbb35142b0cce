/** The loop goes on rightly after git's own files were moved or pruned. */
import { expect, test } from "bun:test"
import { join, relative } from "node:path"
import { isAlive, projects } from "../../../../test-support/project.ts"
import { attention, CHECK, FILES, FIX, go } from "./support.ts"

const project = projects()
const SUBMODULE = "git -c protocol.file.allow=always submodule -q"

const move = (p) => {
  p.sh('mv "$PWD" "$OUT/moved"')
  p.dir = join(p.out, "moved")
}

test("a worktree with nested submodules goes on after the repository is moved", async () => {
  const p = project(FILES)
  p.sh(`git init -q ../inner; git -C ../inner commit -q --allow-empty -m inner; git init -q ../lib`)
  p.sh(
    `(cd ../lib; ${SUBMODULE} add ../inner inner; git commit -qm lib); ${SUBMODULE} add ../lib lib; git commit -qm lib`,
  )
  const setup = ["--worktree", "--setup", `${SUBMODULE} update --init --recursive`]
  await go(p, `[ $CALL = 1 ] || ${FIX}; claim`, ...setup)
  move(p)
  expect((await p.cli("resume", "--max-iter", "2")).decision).toBe("stop:goal-met")
  expect(p.sh(`git -C '${(await p.status()).worktree}/lib/inner' log --format=%s`)).toBe("inner")
})

test("a stray worktree whose link is broken stays off the branch", async () => {
  const p = project(FILES)
  await go(p, `${FIX}; git worktree add -q --detach old/copy; rm -r .git/worktrees; claim`)
  expect(p.sh("git diff --name-only stable HEAD")).toBe("src/value")
  expect(await attention(p)).toMatch(/separate clone or worktree: old\/copy/)
})

test.each([
  ["whole", ":"],
  ["sparse", "git sparse-checkout set src test"],
])("in a %s checkout, files that were looked at and then pruned are written again", async (_, before) => {
  const p = project(FILES)
  p.sh(before)
  await p.init(...CHECK)
  // Git reads a file again anyway if it is as new as the index.
  p.sh(`echo plain > src/new; echo odd > "$(printf 'src/new\\377')"; touch -t 202001010000 src/new*`)
  await p.cli("check")
  p.sh(`git gc -q --prune=now; ${FIX}`)
  expect((await p.step("goal-met")).decision).toBe("stop:goal-met")
  expect(p.sh("git grep -h . HEAD -- 'src/new*'")).toBe("plain\nodd")
})

test("a worktree with relative links follows its repository", async () => {
  const p = project(FILES)
  await go(p, "say continue", "--worktree")
  const { worktree } = await p.status()
  const own = p.sh(`git -C '${worktree}' rev-parse --absolute-git-dir`)
  p.sh(
    `echo '${relative(own, worktree)}/.git' > '${own}/gitdir'; echo 'gitdir: ${relative(worktree, own)}' > '${worktree}/.git'`,
  )
  const cwd = `${p.out}/far/away/project`
  p.sh(`mkdir -p "$OUT/far/away"; mv '${p.dir}' '${cwd}'`)
  const resumed = await p.spawn(["resume", "--max-iter", "2", ...p.agent(`${FIX}; claim`)], { cwd }).result
  expect(resumed.decision).toBe("stop:goal-met")
})

test("with no /proc and no ps, a check passes and its process group is still ended", async () => {
  const p = project(FILES)
  p.sh(`mkdir "$OUT/shim"; echo '#!/missing' > "$OUT/shim/ps"; chmod +x "$OUT/shim/ps"
    echo 'const fs = require("fs"), was = fs.existsSync; fs.existsSync = (path) => path !== "/proc/self/stat" && was(path)' > "$OUT/no-proc.js"`)
  const env = { PATH: `${p.out}/shim:${p.env.PATH}`, BUN_OPTIONS: `--preload ${p.out}/no-proc.js` }
  const { code } = await p.spawn(["check", "--verify", 'sleep 600 & echo $! > "$OUT/child.pid"'], { env }).result
  expect([code, isAlive(await p.pid())]).toEqual([0, false])
})
