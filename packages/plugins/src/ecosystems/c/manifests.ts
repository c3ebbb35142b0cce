import type { Manifest } from "@hermes-loop/core/plugin/ecosystem.ts"
import { type Block, blocksMatching, sameOutside } from "../edits.ts"

/** The commands that say what the product is made of. They can also be said of a test, which is then unknown. */
const ofTheProduct = (text: string): Block[] =>
  blocksMatching(
    text,
    /#.*|^\s*(project|cmake_minimum_required|find_package|install|add_library|add_executable|target_(sources|link_libraries|include_directories)|set(?=\(\s*\w*(SRC|SOURCE|HEADER)))\s*\((?![^)]*test)[^)]*\)/gim,
  )

export const cmakeLists: Manifest = {
  name: /(^|\/)CMakeLists\.txt$/,
  unknown: (from, onto) => (sameOutside(from, onto, ofTheProduct) ? onto : undefined),
}
