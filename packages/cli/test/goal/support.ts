export const HEAD = `import { expect, test } from "bun:test"
import { area } from "../src/shapes.js"
`
/** It fails once `mend` has run, and passes after CLAMP. */
export const NEGATIVE = `test("a negative side gives no area", () => { expect(area({ width: -1, height: 2 })).toBe(0) })\n`
export const STRIP = `test("a strip", () => { expect(area({ width: 1, height: 5 })).toBe(5) })\n`
export const CLAMP = `swap src/shapes.js 'box.width * box.height' 'Math.max(0, box.width) * box.height'`

export const writing = (path: string, text: string): string => `cat > ${path} <<'END'\n${text}END\n`

export const answer = (...lines: string[]): string =>
  ["=== HERMES-LOOP REVIEW ===", ...lines, "=== END REVIEW ==="].join("\n")

/** $N counts its calls, and its prompts are kept. */
export const counted = (name: string, script: string): string =>
  `echo >> "$OUT/${name}"; N=$(($(wc -l < "$OUT/${name}"))); cat > "$OUT/${name}-$N"\n${script}`
