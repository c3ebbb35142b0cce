/** The built-in sources. */
import type { Plugin, Source } from "hermes-loop"
import { detectTestCommand } from "../runners/detect.ts"
import { coverageOptions, lintOptions, metricOptions, testsOptions } from "./decode-options.ts"
import type { CoverageOptions, LintOptions, MetricOptions, SourceFlags, TestsOptions } from "./options.ts"

export type { CoverageOptions, LintOptions, MetricOptions, SourceFlags, TestsOptions }
export { detectTestCommand }

const byExitCode = (name: string, command: string | undefined, replay?: Source["replay"]): Source => ({
  name,
  command,
  replay,
  check: async (ctx) => {
    const { exitCode, stdout, stderr } = await ctx.exec(command ?? detectTestCommand(ctx.cwd) ?? "exit 127")
    const status = exitCode === 0 ? "pass" : exitCode === 126 || exitCode === 127 ? "error" : "fail"
    return { status, summary: `exit ${exitCode}`, output: (stdout + stderr).slice(-4000) }
  },
})
const plugin = (source: Source): Plugin => ({ name: source.name, sources: [source] })

export const tests = (options: TestsOptions = {}): Plugin =>
  plugin(byExitCode(testsOptions(options).name ?? "tests", options.command, "tests"))
export const lint = (options: LintOptions): Plugin =>
  plugin(byExitCode(lintOptions(options).name ?? "lint", options.command, "config"))
export const coverage = (options: CoverageOptions): Plugin =>
  plugin(byExitCode(coverageOptions(options).name ?? "coverage", options.command))
export const metric = (options: MetricOptions): Plugin =>
  plugin(byExitCode(metricOptions(options).name, options.command, "config"))
export const fromFlags = (flags: SourceFlags): Plugin => ({
  name: "flags",
  sources: [
    ...flags.verify.map(({ name, command }) => byExitCode(name, command, "tests")),
    ...(flags.lint === undefined ? [] : [byExitCode("lint", flags.lint, "config")]),
  ],
})
