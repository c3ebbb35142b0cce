import { existsSync, readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { reader as claude } from "../../src/agents/claude/stream.ts"
import { reader as codex } from "../../src/agents/codex/stream.ts"
import { reader as gemini } from "../../src/agents/gemini/stream.ts"
import { reader as opencode } from "../../src/agents/opencode/stream.ts"
import { type Exit, type Reader, resultOf, type Transcript } from "../../src/agents/stream.ts"
import { wordsIn } from "../../src/words/agents.ts"

/** In local time, which is how Codex gives a reset. */
export const NOW = new Date(2026, 11, 25, 5, 24).getTime()

const replayer =
  <State extends Transcript>(name: string, reader: Reader<State>) =>
  (lines: readonly (string | object)[], exit: Partial<Exit> = {}) => {
    const text = lines.map((line) => (typeof line === "string" ? line : JSON.stringify(line)))
    const printed = text.reduce(reader.read, reader.start)
    const state = reader.readError && exit.stderr ? exit.stderr.split("\n").reduce(reader.readError, printed) : printed
    return {
      ...resultOf(name, reader, state, { exitCode: 0, stderr: "", at: NOW, say: wordsIn("en"), ...exit }),
      usage: state.usage,
    }
  }

export const replay = {
  claude: replayer("claude", claude),
  codex: replayer("codex", codex),
  gemini: replayer("gemini", gemini),
  opencode: replayer("opencode", opencode),
}

export type Name = keyof typeof replay
export const NAMES = Object.keys(replay) as Name[]

const FIXTURES = join(import.meta.dir, "fixtures")

export const recordingsOf = (name: Name): string[] =>
  readdirSync(join(FIXTURES, name))
    .filter((file) => file.endsWith(".jsonl"))
    .map((file) => file.replace(".jsonl", ""))
    .sort()

/** What a real CLI printed against a scripted model, trimmed to the events and fields that matter. */
export const recording = (name: Name, title: string): { lines: string[]; stderr: string } => {
  const path = join(FIXTURES, name, title)
  return {
    lines: readFileSync(`${path}.jsonl`, "utf8").split("\n").filter(Boolean),
    stderr: existsSync(`${path}.stderr`) ? readFileSync(`${path}.stderr`, "utf8") : "",
  }
}
