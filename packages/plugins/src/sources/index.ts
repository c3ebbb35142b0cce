/** The built-in sources. Each loads its parsers on its first check, so that importing this costs little. */

import { existsSync } from "node:fs"
import { dirname, join } from "node:path"
import type { Plugin } from "@hermes-loop/core/plugin/plugin.ts"
import type { Evidence, Source } from "@hermes-loop/core/plugin/source.ts"
import { detectTestCommand } from "../toolchain/detect.ts"
import * as say from "../words/tests.ts"
import { coverageOptions, lintOptions, metricOptions, testsOptions } from "./decode-options.ts"
import type { CoverageOptions, LintOptions, MetricOptions, SourceFlags, TestsOptions } from "./options.ts"
import { expectReportsOf, measureCoverageOf } from "./run.ts"
import { checkTests } from "./tests.ts"

export type { CoverageOptions, LintOptions, MetricOptions, SourceFlags, TestsOptions }

const noCommand: Source["check"] = (ctx): Evidence => ({ status: "error", summary: say.noCommand[ctx.lang] })

const configFolder = (folder: string): string | undefined => {
  if (existsSync(join(folder, "hermes-loop.config.ts"))) return folder
  return dirname(folder) === folder ? undefined : configFolder(dirname(folder))
}

const testsSource = ({ name = "tests", command, report, parallel }: TestsOptions): Source => {
  // The project is not known before a check, but it is where the config that calls this lies.
  const shown = command ?? detectTestCommand(configFolder(process.cwd()) ?? process.cwd())
  if (shown !== undefined && report !== undefined) expectReportsOf(shown)
  return {
    name,
    command: shown,
    parallel,
    replay: "tests",
    check: (ctx) => {
      const chosen = command ?? detectTestCommand(ctx.cwd)
      return chosen ? checkTests(ctx, chosen, [report ?? []].flat()) : noCommand(ctx)
    },
  }
}

const lintSource = (options: LintOptions): Source => {
  if (options.report !== undefined) expectReportsOf(options.command)
  return {
    name: options.name ?? "lint",
    command: options.command,
    parallel: options.parallel,
    replay: "config",
    check: async (ctx) => (await import("./lint.ts")).checkLint(ctx, options),
  }
}

const coverageSource = (options: CoverageOptions): Source => {
  expectReportsOf(options.command)
  if (options.report === undefined) measureCoverageOf(options.command)
  return {
    name: options.name ?? "coverage",
    command: options.command,
    parallel: options.parallel,
    replay: "config",
    check: async (ctx) => (await import("./coverage.ts")).checkCoverage(ctx, options),
  }
}

const metricSource = (options: MetricOptions): Source => ({
  name: options.name,
  command: options.command,
  parallel: options.parallel,
  replay: "config",
  check: async (ctx) => (await import("./metric.ts")).checkMetric(ctx, options),
})

const measureSource = (command: string): Source => ({
  name: "measure",
  command,
  check: async (ctx) => (await import("./metric.ts")).readMetric(ctx, command),
})

const pluginOf = (source: Source): Plugin => ({ name: source.name, sources: [source] })

export const tests = (options: TestsOptions = {}): Plugin => pluginOf(testsSource(testsOptions(options)))

export const lint = (options: LintOptions): Plugin => pluginOf(lintSource(lintOptions(options)))

export const coverage = (options: CoverageOptions): Plugin => pluginOf(coverageSource(coverageOptions(options)))

export const metric = (options: MetricOptions): Plugin => pluginOf(metricSource(metricOptions(options)))

/** The sources behind `--verify`, `--lint`, `--coverage` and `--measure`. Coverage comes from the run of the first verify command. */
export const fromFlags = ({ verify, lint, coverage: min, measure }: SourceFlags): Plugin => {
  const sources = verify.map((entry) => testsSource(entry))
  const command = verify[0]?.command
  if (lint !== undefined) sources.push(lintSource({ command: lint }))
  if (min !== undefined)
    sources.push(command ? coverageSource({ command, min }) : { name: "coverage", check: noCommand })
  if (measure !== undefined) sources.push(measureSource(measure))
  return { name: "flags", sources }
}
