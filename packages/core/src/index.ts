/** `hermes-loop`: what a config or a plugin imports. It holds no logic, so it type-checks under any tsconfig. */
import type { Config } from "./plugin/config.ts"
import type { Plugin } from "./plugin/plugin.ts"

export type { Agent, AgentContext, AgentFailure, AgentResult, Claim, Usage } from "./plugin/agent.ts"
export type { Approval, ApprovalItem } from "./plugin/approval.ts"
export type { Attention } from "./plugin/attention.ts"
export type { Borrowing, PackageFolder } from "./plugin/borrowing.ts"
export type { ChangeSet, Mixed } from "./plugin/change-set.ts"
export type { Config } from "./plugin/config.ts"
export type {
  Ecosystem,
  FileNames,
  Installed,
  Manifest,
  ProjectFiles,
  ReachedTasks,
  Splice,
} from "./plugin/ecosystem.ts"
export type {
  Awaitable,
  Exec,
  ExecOptions,
  ExecResult,
  Lang,
  RunningProcess,
  Spawn,
  SpawnOptions,
} from "./plugin/exec.ts"
export type { FileCoverage, Format, FormatOf, LintReport, ReportContent, ReportText } from "./plugin/format.ts"
export type { PlanView, TaskLoopView, TaskView } from "./plugin/plan-view.ts"
export type { LoopEvent, Plugin, Report } from "./plugin/plugin.ts"
export type { Probe } from "./plugin/probe.ts"
export type { ProgramCall, ProgramEffect, Task } from "./plugin/program.ts"
export type { Capture, Runner, RunnerResults, SearchEntry } from "./plugin/runner.ts"
export type { Shortcut } from "./plugin/shortcut.ts"
export type { CheckContext, Evidence, Finding, Source, TestResult } from "./plugin/source.ts"
export type {
  Code,
  DeclaredFunction,
  DeclaredTest,
  Import,
  Mutation,
  Outline,
  Span,
  Syntax,
  Token,
} from "./plugin/syntax.ts"
export type { CheckView, FileDiff, IterationView, LoopView, ReportView, ReviewItem } from "./plugin/view.ts"

export const definePlugin = (plugin: Plugin): Plugin => plugin

export const defineConfig = (config: Config): Config => config
