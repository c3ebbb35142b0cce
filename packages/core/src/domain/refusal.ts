// Goes once every rule gives findings.
import type { Refusal } from "./gate-result.ts"

export const inFiles = (paths: readonly string[]): NonNullable<Refusal["subjects"]> =>
  paths.map((file) => ({ file, test: null }))
