/** The second reader behind `--review` and `--review-cmd`. It is an ordinary source, on the public API alone. */
import type { Source } from "@hermes-loop/core/plugin/source.ts"

export type Reader = { readonly agent: string; readonly model?: string } | { readonly command: string }

export const reviewer = (reader: Reader): Source => ({
  name: "review",
  when: "claim",
  scratch: true,
  maxRefusals: 2,
  reviews: true,
  check: async (ctx) => (await import("./review.ts")).review(ctx, reader),
})
