import type { Borrowing, PackageFolder } from "@hermes-loop/core/plugin/borrowing.ts"

/** pnpm, Bun and Deno keep the packages themselves in these, and link to them from the top. */
const STORES = [".pnpm", ".bun", ".deno", ".store"]

const entry: PackageFolder["entry"] = (path) => {
  if (path.includes("/") || STORES.includes(path)) return "package"
  if (/^\.(cache|vite|tmp)/.test(path)) return "cache"
  if (path.startsWith("@") || path === ".bin") return "group"
  // Package managers and generators keep their records under names that no package can have.
  return path.startsWith(".") ? "state" : "package"
}

export const borrowing: Borrowing = { packages: { name: "node_modules", entry, inherited: true } }
