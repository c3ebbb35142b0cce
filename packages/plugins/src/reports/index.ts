import type { Plugin } from "hermes-loop"

export interface ReportsOptions {
  /** The absolute path of a Handlebars file that replaces the page of the `html` format. */
  readonly template?: string
}

/** The built-in report formats. Each is loaded when it renders, so that commands which write none stay fast. */
export const reports = (_options: ReportsOptions = {}): Plugin => ({
  name: "reports",
  reports: [
    { name: "json", extension: "json", render: (loop) => `${JSON.stringify({ version: 1, ...loop }, null, 2)}\n` },
  ],
})
