import type { Plugin } from "@hermes-loop/core/plugin/plugin.ts"

export interface ReportsOptions {
  /** The absolute path of a Handlebars file that replaces the page of the `html` format. */
  readonly template?: string
}

/** The built-in report formats. Each is loaded when it renders, so that commands which write none stay fast. */
export const reports = ({ template }: ReportsOptions = {}): Plugin => ({
  name: "reports",
  reports: [
    {
      name: "html",
      extension: "html",
      render: async (loop) => {
        if (loop.brief) return (await import("./html/brief.ts")).briefHtml(loop)
        if (template === undefined) return (await import("./html/page.ts")).html(loop)
        return (await import("./html/custom.ts")).customHtml(loop, template)
      },
      renderPlan: async (plan) => (await import("./plan/page.ts")).planHtml(plan),
    },
    {
      name: "markdown",
      extension: "md",
      render: async (loop) => (await import("./markdown/body.ts")).markdown(loop),
      renderPlan: async (plan) => (await import("./plan/markdown.ts")).planMarkdown(plan),
    },
    {
      name: "json",
      extension: "json",
      render: async (loop) => (await import("./json.ts")).json(loop),
      renderPlan: async (plan) => (await import("./json.ts")).json(plan),
    },
    { name: "junit", extension: "xml", render: async (loop) => (await import("./junit.ts")).junit(loop) },
  ],
})
