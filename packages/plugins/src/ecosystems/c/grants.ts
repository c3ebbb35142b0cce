import type { ProjectFiles } from "@hermes-loop/core/plugin/ecosystem.ts"
import { onPath, withArguments } from "../shell/grants.ts"

const TOOLS = ["cc", "c++", "gcc", "g++", "clang", "clang++", "clang-format", "clang-tidy", "cppcheck"]

export const grants = ({ has, holds }: ProjectFiles): string[] =>
  withArguments([
    ...(has("CMakeLists.txt", "meson.build") || holds(/\.(c|cc|cpp|cxx)$/) ? TOOLS.filter(onPath) : []),
    ...(has("CMakeLists.txt") ? ["cmake -S", "cmake -B", "cmake --build", "ctest"] : []),
    ...(has("meson.build") ? ["meson setup", "meson compile", "meson test"] : []),
  ])
