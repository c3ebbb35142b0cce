/** Pieces of the SHAPES project that trials put together. */
import { SHAPES } from "../../../../test-support/project.ts"
import { add } from "./trial.ts"

export const AREA = "test/area.test.js"
export const RIM = "test/rim.test.js"
export const HEAD = 'import { expect, test } from "bun:test"\nimport { area } from "../src/shapes.js"\n'
export const TALL = 'test("a tall box", () => { expect(area({ width: 2, height: 9 })).toBe(18) })'
export const RIGHT = "export const area = (box) => box.width * box.height"

export const BEND = `swap ${AREA} 'toBe(68)' 'toBe(16)'`
export const ADD_TEST = add(AREA, TALL)
/** The suite without its failing test. */
export const GREEN = { [AREA]: SHAPES[AREA].replace(/.*oblong.*\n/, "") }

export const manifest = (scripts: Record<string, string>, more: object = {}) => ({
  "package.json": JSON.stringify({ name: "shapes", type: "module", scripts, ...more }, null, 2),
})

/** Makes `area` come from another module. */
export const areaFrom = (module: string): string =>
  `swap src/shapes.js 'export const area = (box) => box.width * box.width' 'export { area } from "${module}"'\n`
