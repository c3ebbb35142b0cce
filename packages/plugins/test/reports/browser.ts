import { type Browser, chromium } from "playwright-core"
import { tool } from "../../../../test-support/tools.ts"

/** The `chromium` on PATH, kept from calling home. */
export const launch = (): Promise<Browser> =>
  chromium.launch({
    executablePath: tool("chromium") ?? "chromium",
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  })
