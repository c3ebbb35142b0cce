/** A file's mode reaches the branch whether it was set on the disk or in the index, whatever `core.fileMode` says. */
import { chmodSync, existsSync, lstatSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import {
  type Change,
  changesIn,
  type GitEffect,
  type GitSteps,
  onDisk,
  type Repo,
  trimmed,
  trustsModesFile,
} from "./repo.ts"

const PLAIN = "100644"
const EXECUTABLE = "100755"

const modeOf = (file: string): number => lstatSync(file, { throwIfNoEntry: false })?.mode ?? 0
const isExecutable = (file: string): boolean => (modeOf(file) & 0o100) !== 0

/** On a disk with no modes, every file seems executable. */
const diskHasModes = (repo: Repo): boolean => repo.real && !isExecutable(repo.gitPath("HEAD"))

const isModeChange = ({ before, after }: Change): boolean =>
  before.mode !== after.mode && [before, after].every(({ mode }) => mode === PLAIN || mode === EXECUTABLE)

/** With `core.fileMode` off, the disk is still believed if it agrees with the commit on every file. Call it at the start. */
export const decideOnModes = Effect.fnUntraced(function* (repo: Repo): GitSteps<void> {
  yield* onDisk(() => rmSync(trustsModesFile(repo), { force: true }))
  const setting = yield* trimmed(repo.run(["config", "--type=bool", "core.fileMode"], { mayBeEmpty: true }))
  if (setting !== "false" || !diskHasModes(repo)) return
  const changes = changesIn(yield* repo.runPrivate(["diff-files", "-z"], { config: ["core.fileMode=true"] }))
  if (!changes.some(isModeChange)) yield* onDisk(() => writeFileSync(trustsModesFile(repo), ""))
})

/** Gives files the modes that were staged for them, or `git add` would take those back. */
export const applyStagedModes = (repo: Repo, staged: readonly Change[]): GitEffect<void> =>
  onDisk(() => {
    for (const { path, after } of staged.filter(isModeChange)) {
      const file = join(repo.dir, path)
      if (!diskHasModes(repo) || !lstatSync(file, { throwIfNoEntry: false })?.isFile()) continue
      const mode = modeOf(file) & 0o7777
      if (after.mode === EXECUTABLE) chmodSync(file, mode | ((mode & 0o444) >> 2))
      // Where git reads modes itself, this is more likely a reset that has left the file as it should be.
      else if (existsSync(trustsModesFile(repo))) chmodSync(file, mode & ~0o111)
    }
  })

/** The new files that are executable, and that git took for plain ones because it does not believe the disk. */
export const missedExecutables = (repo: Repo, added: readonly Change[]): Change[] =>
  added.filter(({ path, after }) => after.mode === PLAIN && isExecutable(join(repo.dir, path)) && diskHasModes(repo))
