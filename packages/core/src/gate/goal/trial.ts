/**
 * The command with which a reviewer or an examiner tries its tests. It only asks: this process makes the run, in the lab.
 * They talk through files, since a sandbox with no network may forbid sockets too.
 */
import { readdirSync, renameSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { fileError } from "../../domain/errors.ts"
import { clipMiddle, indent, shellQuote, someOf } from "../../domain/text.ts"
import type { Trial } from "../../services/agents/roles.ts"
import type { Steps } from "../../services/program.ts"
import { Shell } from "../../services/Shell.ts"
import type { Toolchain } from "../../services/Toolchain.ts"
import { goalWords } from "../../words/goal.ts"
import { type Examinee, type Ran, sit } from "./run.ts"
import type { Desk, Taken } from "./test-files.ts"

const POLL = "100 millis"
const MOST_BYTES = 3000

const script = (requests: string, answers: string): string => `asked=$(mktemp ${shellQuote(requests)}/XXXXXX) || exit
answer=${shellQuote(answers)}/\${asked##*/}
until [ -e "$answer" ]; do [ -e "$asked" ] || exit; sleep 0.1; done
cat "$answer"
`

const lineFor = ({ label, passed, result }: Ran): string =>
  passed ? `PASS ${label}` : `FAIL ${label}\n${indent(clipMiddle(result.message ?? "", MOST_BYTES), "    ")}`

/** The same run as at a claim, so that what the writer sees is what will count. */
const tryOut = Effect.fnUntraced(function* (examinee: Examinee, { files, leftOut }: Taken): Steps<string, Toolchain> {
  const say = goalWords(examinee.candidate.loop.contract.lang)
  const { tests, needOutside, obstacle, output } = yield* sit(examinee, { files, finding: null })
  return [
    ...tests.map(lineFor),
    ...(tests.length === 0 ? [say.noneRan, obstacle?.detail || obstacle?.kind || clipMiddle(output, MOST_BYTES)] : []),
    ...(needOutside.length > 0 ? [say.needOutside(someOf(needOutside))] : []),
    ...(leftOut.length > 0 ? [say.leftOut(someOf(leftOut))] : []),
  ].join("\n")
})

/** The command works until the scope ends. Its script and its answers lie where the writer cannot change them. */
export const offerTrial = Effect.fnUntraced(function* (
  examinee: Examinee,
  desk: Desk,
): Steps<Trial, Shell | Toolchain | Scope.Scope> {
  const shell = yield* Shell
  const requests = (yield* shell.folder)()
  const answers = (yield* shell.folder)()
  const file = join(answers, "try-tests.sh")
  yield* Effect.try({ try: () => writeFileSync(file, script(requests, answers)), catch: fileError })

  const answerNew = Effect.gen(function* () {
    const waiting = new Set(readdirSync(requests)).difference(new Set(readdirSync(answers)))
    for (const name of waiting) {
      const text = yield* desk.written.pipe(
        Effect.flatMap((taken) => tryOut(examinee, taken)),
        Effect.catch(({ message }) => Effect.succeed(message)),
      )
      writeFileSync(join(answers, "next.txt"), `${text}\n`)
      renameSync(join(answers, "next.txt"), join(answers, name))
    }
  })
  yield* Effect.forkScoped(Effect.forever(Effect.delay(answerNew, POLL)))
  return { command: `sh ${shellQuote(file)}`, folder: requests }
})
