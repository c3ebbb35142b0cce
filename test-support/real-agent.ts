/** Everything needed to run a real agent CLI with no account: a throwaway home, a dummy key and a scripted model. */
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { type Answer, modelServer, type Step } from "./model-server.ts"
import { TOOL_PATH } from "./tools.ts"

export const AGENT_NAMES = ["claude", "codex", "gemini", "opencode"] as const
export type AgentName = (typeof AGENT_NAMES)[number]

/** One CLI's own tool calls, so that one script can drive any of them. */
export interface Tools {
  readonly shell: (command: string) => Answer
  /** Claude Code and OpenCode change only a file that they have read. */
  readonly read: (file: string) => Answer
  /** Replaces one whole line. */
  readonly edit: (file: string, from: string, to: string) => Answer
  readonly create: (file: string, line: string) => Answer
}

const patch = (...lines: string[]): Answer => ({
  tool: "apply_patch",
  input: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n"),
})

export const TOOLS_OF: Readonly<Record<AgentName, Tools>> = {
  claude: {
    shell: (command) => ({ tool: "Bash", input: { command } }),
    read: (file_path) => ({ tool: "Read", input: { file_path } }),
    edit: (file_path, old_string, new_string) => ({ tool: "Edit", input: { file_path, old_string, new_string } }),
    create: (file_path, line) => ({ tool: "Write", input: { file_path, content: `${line}\n` } }),
  },
  codex: {
    shell: (cmd) => ({ tool: "exec_command", input: { cmd, login: false } }),
    read: (file) => ({ tool: "exec_command", input: { cmd: `cat '${file}'`, login: false } }),
    edit: (file, from, to) => patch(`*** Update File: ${file}`, "@@", `-${from}`, `+${to}`),
    create: (file, line) => patch(`*** Add File: ${file}`, `+${line}`),
  },
  gemini: {
    shell: (command) => ({ tool: "run_shell_command", input: { command } }),
    read: (file_path) => ({ tool: "read_file", input: { file_path } }),
    edit: (file_path, old_string, new_string) => ({
      tool: "replace",
      input: { file_path, old_string, new_string, instruction: "Change the line." },
    }),
    create: (file_path, line) => ({ tool: "write_file", input: { file_path, content: `${line}\n` } }),
  },
  opencode: {
    shell: (command) => ({ tool: "bash", input: { command, description: "Run it" } }),
    read: (filePath) => ({ tool: "read", input: { filePath } }),
    edit: (filePath, oldString, newString) => ({ tool: "edit", input: { filePath, oldString, newString } }),
    create: (filePath, line) => ({ tool: "write", input: { filePath, content: `${line}\n` } }),
  },
}

interface Setup {
  readonly env: Readonly<Record<string, string>>
  /** By path in the home folder. */
  readonly files: Readonly<Record<string, string>>
}

/** Each CLI as a user would have set it up, model included, with telemetry and update checks off. */
const SETUPS: Readonly<Record<AgentName, (url: string) => Setup>> = {
  claude: (url) => ({
    env: {
      ANTHROPIC_API_KEY: "dummy",
      ANTHROPIC_BASE_URL: url,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
      DISABLE_ERROR_REPORTING: "1",
      DISABLE_TELEMETRY: "1",
    },
    files: {},
  }),
  codex: (url) => ({
    env: { SCRIPTED_KEY: "dummy" },
    files: {
      ".codex/config.toml": `model = "gpt-5.5"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
model_providers.scripted = { name = "scripted", base_url = "${url}/v1", env_key = "SCRIPTED_KEY", wire_api = "responses" }
`,
    },
  }),
  gemini: (url) => ({
    env: { GEMINI_API_KEY: "dummy", GOOGLE_GEMINI_BASE_URL: url },
    files: {
      ".gemini/settings.json": JSON.stringify({
        model: { name: "flash" },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
        security: { auth: { selectedType: "gemini-api-key" } },
        telemetry: { enabled: false },
      }),
    },
  }),
  opencode: (url) => ({
    env: Object.fromEntries(
      ["AUTOUPDATE", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "MODELS_FETCH", "SHARE"].map((feature) => [
        `OPENCODE_DISABLE_${feature}`,
        "1",
      ]),
    ),
    files: {
      ".config/opencode/opencode.json": JSON.stringify({
        // OpenCode writes this key into a file that lacks it.
        $schema: "https://opencode.ai/config.json",
        model: "anthropic/claude-sonnet-4-5",
        provider: { anthropic: { options: { apiKey: "dummy", baseURL: `${url}/v1` } } },
      }),
    },
  }),
}

export interface RealAgent extends Disposable {
  /** A throwaway folder for the test's projects. It holds `home` too. */
  readonly root: string
  readonly home: string
  /** The whole environment. Pass it alone, never merged with `process.env`. */
  readonly env: Readonly<Record<string, string>>
  /** The scripted server, which answers all but the model's endpoints with 404. */
  readonly url: string
  /** What the model was asked, as JSON text. */
  readonly requests: readonly string[]
}

export const writeFiles = (folder: string, files: Readonly<Record<string, string>>): void => {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), content)
  }
}

/** `using agent = realAgent("claude", (tools, root) => [tools.shell("ls"), { text: "Done." }])` */
export const realAgent = (name: AgentName, script: (tools: Tools, root: string) => readonly Step[]): RealAgent => {
  const root = realpathSync(mkdtempSync(join(tmpdir(), `hermes-${name}-`)))
  const [home, tmp] = [join(root, "home"), join(root, "tmp")]
  const server = modelServer(script(TOOLS_OF[name], root))
  const setup = SETUPS[name](server.url)
  mkdirSync(tmp)
  writeFiles(home, { ".gitconfig": "[user]\nname = Test\nemail = test@example.com\n", ...setup.files })
  return {
    root,
    home,
    url: server.url,
    requests: server.requests,
    env: {
      HOME: home,
      TMPDIR: tmp,
      PATH: TOOL_PATH,
      SHELL: "/bin/bash",
      LANG: "C.UTF-8",
      // Whatever else a CLI would fetch ends at the scripted server, which refuses it.
      HTTP_PROXY: server.url,
      HTTPS_PROXY: server.url,
      NO_PROXY: "127.0.0.1",
      npm_config_offline: "true",
      npm_config_update_notifier: "false",
      ...setup.env,
    },
    [Symbol.dispose]() {
      server[Symbol.dispose]()
      rmSync(root, { recursive: true, force: true, maxRetries: 3 })
    },
  }
}
