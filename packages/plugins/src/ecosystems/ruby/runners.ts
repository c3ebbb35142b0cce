import type { Runner } from "@hermes-loop/core/plugin/runner.ts"
import { quote } from "../../runners/quote.ts"
import minitest from "./runner-hooks/minitest.rb" with { type: "text" }
import preload from "./runner-hooks/preload.rb" with { type: "text" }
import recorder from "./runner-hooks/recorder.rb" with { type: "text" }
import rspec from "./runner-hooks/rspec.rb" with { type: "text" }

export const runners: readonly Runner[] = [
  {
    name: "ruby",
    // The shim has only to put RUBYOPT right again.
    shim: { programs: ["ruby", "rake", "rspec", "bundle"], script: "" },
    files: { "ruby/preload.rb": preload, "ruby/recorder.rb": recorder },
    // RUBYOPT has no way to quote a space.
    searchEntries: (hooks) =>
      /\s/.test(hooks) ? [] : [{ variable: "RUBYOPT", text: `-r${hooks}/ruby/preload.rb`, separator: " " }],
    // Spring would run the tests in a server that was started elsewhere.
    env: { DISABLE_SPRING: "1" },
    missingTask: /^Don't know how to build task '(.+?)'/m,
  },
  {
    name: "minitest",
    files: { "ruby/minitest.rb": minitest },
    // Behind rake or ruby it may as well be test-unit.
    versionCommand: ([program = "", task = ""]) =>
      /(^|\/)rails$/.test(program) && /^test(:|$)/.test(task)
        ? `bundle exec ruby -r minitest -e 'puts Minitest::VERSION'`
        : undefined,
  },
  {
    name: "rspec",
    files: { "ruby/rspec.rb": rspec },
    versionCommand: (words) => {
      const start = words.slice(0, words.findIndex((word) => /(^|\/)rspec$/.test(word)) + 1)
      return start.length > 0 ? `${start.map(quote).join(" ")} --version` : undefined
    },
  },
]
