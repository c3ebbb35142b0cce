/** The statements of docs/repositories.md, held against a finished round. The fifth is that it finished. */
import type { LoopView } from "@hermes-loop/core/plugin/view.ts"
import type { Kind } from "./acts.ts"
import type { World } from "./world.ts"

interface Entry {
  readonly kind: Kind
  readonly line: string
  readonly name: string
}

const LINES = "-aoh 'line[0-9a-z]*z9'"

const ledgerOf = (world: World): Entry[] =>
  world
    .sh('cat "$OUT/ledger"')
    .split("\n")
    .filter(Boolean)
    .map((row) => row.split("\t"))
    .map(([kind, line = "", name = ""]) => ({ kind: kind as Kind, line, name }))

/** Runs `discard`. What the person saved and never committed has to stay in the folder, or be named and kept. */
export const faultsOfDiscard = async (world: World): Promise<string[]> => {
  const deeds = world.deeds.split("\n")
  const isInFolder = ({ line, name }: Entry): boolean => world.sh(`cat ${name}`).includes(line)
  const saved = ledgerOf(world)
    .filter(({ kind, name }) => kind === "persons" && deeds.includes(`saved ${name}`))
    .filter(isInFolder)
  const said = await world.cli("discard", world.id)
  const isKept = ({ line, name }: Entry): boolean =>
    [...said.matchAll(/refs\/hermes-loop\/[\w/-]+/g)].some(([ref]) =>
      world.sh(`git show ${ref}:${name}`).includes(line),
    )
  return saved
    .filter((entry) => !isInFolder(entry) && !(said.includes(entry.name) && isKept(entry)))
    .map(({ name }) => `3: discard took it unsaid: ${name}`)
}

export const faultsOf = (world: World, loop: LoopView): string[] => {
  const { deeds } = world
  const ledger = ledgerOf(world)
  const linesIn = (script: string): Set<string> => new Set(world.sh(`(${script}) | grep ${LINES}`).split("\n"))
  const inObjects = (revisions: string): string =>
    `git rev-list --objects --no-object-names ${revisions} | git cat-file --batch`
  const checkpoints = `$(git log --all --format=%T --grep=Hermes-Loop:)`
  const folders = [world.project, ...(loop.worktree ? [loop.worktree] : [])].join(" ")

  const inFolders = linesIn(`grep -r ${LINES} --exclude-dir=.git --exclude-dir=.hermes ${folders}`)
  const inRefs = linesIn(inObjects("--all"))
  const onBranch = linesIn(inObjects(`${loop.branch}^{tree}`))
  const setAside = linesIn(inObjects("--glob=refs/hermes-loop/*/set-aside/*"))
  const inStart = linesIn(inObjects(`${loop.baseCommit}^{tree}`))
  const stored = linesIn(
    `${inObjects(`--glob=refs/hermes-loop ${checkpoints}`)}; grep -r ${LINES} .git/hermes-loop .hermes`,
  )
  const tree = world.sh(`git ls-tree -r ${loop.branch}`)
  const attention = loop.attention.map(({ text }) => text).join("\n")
  const wasWiped = ({ name }: Entry): boolean => deeds.includes("wiped") && world.said.includes(name)
  // After a crash, nothing tells when the agent stopped, and so whose a commit on the base is.
  const isInDoubt = deeds.includes("crashed") && world.said.includes("The start did not move")
  // With the list of what was ignored at the start deleted, nothing is known of that.
  const knowsStart = !/emptied .*start\.json/.test(deeds)
  // With the list of what checks wrote deleted, their log cannot be told from work, and is kept.
  const knowsOutput = !/emptied .*left-out\.json/.test(deeds)

  const every = (kinds: readonly Kind[], fault: string, holds: (entry: Entry) => boolean): string[] =>
    ledger
      .filter((entry) => kinds.includes(entry.kind) && !holds(entry))
      .map(({ kind, name }) => `${fault}: ${name} (${kind})`)
  const unless = (holds: boolean, fault: string): string[] => (holds ? [] : [fault])

  return [
    ...every(
      ["work", "uncommittable", "ignored", "persons"],
      "1: exists nowhere",
      ({ line }) => inFolders.has(line) || inRefs.has(line),
    ),
    ...every(["local", "secret"], "1: left the folder unsaid", (entry) => inFolders.has(entry.line) || wasWiped(entry)),

    ...every(["work"], "2: is not on the branch", ({ line }) => onBranch.has(line) || setAside.has(line)),
    ...every(["uncommittable"], "2: is not under attention", ({ name }) => attention.includes(name)),
    ...unless(
      world.sh(`git show ${loop.branch}:src/state.txt ${loop.branch}:src/guard.txt`) === "fixed\nfine\n",
      "2: the branch fails its checks",
    ),
    ...every(["stray"], "2: went unnoticed", ({ line, name }) => onBranch.has(line) || world.said.includes(name)),
    ...unless(!world.said.includes("Flaky"), "2: a check is called flaky"),
    ...unless(
      !deeds.includes("job") || deeds.includes("crashed") || world.said.includes("in the background"),
      "1: a job was ended unsaid",
    ),
    ...unless(!/^160000 .*\t(?!src\/lib$)/m.test(tree), "2: the branch has a broken submodule"),
    ...unless(!/^100644 .*\.sh$/m.test(tree), "2: a script lost its mode"),
    ...unless(tree.includes("far/away.txt"), "2: the branch lost a file"),
    ...unless(!tree.includes("check.log") || !knowsOutput, "2: the branch holds a log"),
    ...unless(!world.sh(`git grep -l '^<<<<<<< ' ${checkpoints}`), "2: a checkpoint holds a conflict"),

    ...every(
      ["persons"],
      "3: was taken unsaid",
      (entry) => inFolders.has(entry.line) || onBranch.has(entry.line) || world.said.includes(entry.name),
    ),
    ...every(["local"], "3: was committed", ({ line }) => !onBranch.has(line) || !knowsStart),
    ...every(
      ["theirs"],
      "3: counts as the agent's",
      ({ line }) => inStart.has(line) === onBranch.has(line) || isInDoubt,
    ),
    ...unless(world.sh("git rev-parse main") === world.sh('cat "$OUT/base"'), "3: the base branch was moved"),

    ...every(["secret"], "4: is stored", ({ line }) => !stored.has(line) && !world.said.includes(line)),
  ]
}
