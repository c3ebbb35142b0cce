/** `hermes-loop`: what a config or a plugin imports. It holds no logic, so it type-checks under any tsconfig. */
import type { Config } from "./plugin/config.ts"
import type { Plugin } from "./plugin/plugin.ts"

export type { Agent, AgentContext, AgentFailure, AgentResult, Claim, Usage } from "./plugin/agent.ts"
export type { Approval, ApprovalItem } from "./plugin/approval.ts"
export type { Attention } from "./plugin/attention.ts"
export type * from "./plugin/borrowing.ts"
export type { Config } from "./plugin/config.ts"
export type * from "./plugin/ecosystem.ts"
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
export type * from "./plugin/format.ts"
export type { PlanView, TaskLoopView, TaskView } from "./plugin/plan-view.ts"
export type { LoopEvent, Plugin, Report } from "./plugin/plugin.ts"
export type { Probe } from "./plugin/probe.ts"
export type * from "./plugin/runner.ts"
export type { CheckContext, Evidence, Finding, Source, TestResult } from "./plugin/source.ts"
export type * from "./plugin/syntax.ts"
export type { CheckView, FileDiff, IterationView, LoopView, ReportView, ReviewItem } from "./plugin/view.ts"

export const definePlugin = (plugin: Plugin): Plugin => plugin

export const defineConfig = (config: Config): Config => config
