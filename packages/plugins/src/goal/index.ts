/** The reviewer and the examiner behind `--review` and `--exam`. Both use the public API alone. */
import type { Examiner } from "@hermes-loop/core/plugin/examiner.ts"
import type { Source } from "@hermes-loop/core/plugin/source.ts"
import type { Writer } from "@hermes-loop/core/plugin/toolchain.ts"

export const reviewer = (writer: Writer): Source => ({
  name: "review",
  when: "claim",
  scratch: true,
  maxRefusals: 2,
  reviews: true,
  check: async (ctx) => (await import("./review.ts")).review(ctx, writer),
})

export const examiner = (writer: Writer): Examiner => ({
  name: "exam",
  write: async (ctx) => (await import("./exam.ts")).writeExam(ctx, writer),
})
