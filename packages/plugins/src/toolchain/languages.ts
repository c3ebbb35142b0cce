/** All ecosystems as one: the questions that sorting asks of whichever one knows the answer. */
import type { Ecosystem, FileNames, Manifest } from "@hermes-loop/core/plugin/ecosystem.ts"
import type { ProgramCall, ProgramEffect } from "@hermes-loop/core/plugin/program.ts"
import type { Shortcut } from "@hermes-loop/core/plugin/shortcut.ts"
import type { Syntax } from "@hermes-loop/core/plugin/syntax.ts"
import { any, SETTINGS, SUPPORT, TESTS } from "./names.ts"
import { remembered } from "./remembered.ts"

type Is = (path: string) => boolean

export interface Languages {
  readonly ecosystems: readonly Ecosystem[]
  /** The ecosystem of a source file. */
  readonly languageOf: (path: string) => Ecosystem | undefined
  readonly isSource: Is
  readonly isCompiled: Is
  readonly isTestFile: Is
  readonly isTestSupport: Is
  readonly isSettings: Is
  readonly isProductFile: Is
  readonly isLockfile: Is
  readonly manifestOf: (path: string) => Manifest | undefined
  readonly effectOf: (call: ProgramCall) => ProgramEffect
  readonly outline: Syntax
  readonly shortcuts: (path: string, text: string) => readonly Shortcut[]
}

/** An outline holds on to its whole syntax tree. A list of shortcuts is nearly always empty. */
const MOST_OUTLINES = 250
const MOST_SHORTCUT_LISTS = 10_000

export const languagesOf = (ecosystems: readonly Ecosystem[]): Languages => {
  const named = (kind: keyof FileNames, ...more: RegExp[]): Is =>
    any(...more, ...ecosystems.flatMap(({ files }) => files?.[kind] ?? []))
  const sources = ecosystems.map((one) => ({
    one,
    has: any(...(one.files?.source ?? []), ...(one.files?.compiled ?? [])),
  }))
  const languageOf = (path: string): Ecosystem | undefined => sources.find(({ has }) => has(path))?.one
  const manifests = ecosystems.flatMap((one) => one.manifests ?? [])
  return {
    ecosystems,
    languageOf,
    isSource: (path) => languageOf(path) !== undefined,
    isCompiled: named("compiled"),
    isTestFile: named("tests", ...TESTS),
    isTestSupport: named("support", ...SUPPORT),
    isSettings: named("settings", ...SETTINGS),
    isProductFile: named("product"),
    isLockfile: named("lockfiles", /[^/]\.lock$/),
    manifestOf: (path) => manifests.find(({ name }) => any(name)(path)),
    effectOf: (call) =>
      ecosystems
        .values()
        .map(({ programs }) => programs?.(call))
        .find(Boolean) ?? {},
    outline: remembered(MOST_OUTLINES, (path, text) =>
      ecosystems
        .values()
        .map(({ syntax }) => syntax?.(path, text))
        .find(Boolean),
    ),
    shortcuts: remembered(MOST_SHORTCUT_LISTS, (path, text) => languageOf(path)?.shortcuts?.(path, text) ?? []),
  }
}
