/** Programs that start no other, and so no test runner. */
const INERT = new Set(
  `: [ [[ ! test true false exit echo printf cat cp mv rm mkdir touch ls cd pwd grep egrep fgrep rg head tail wc cut tr
  sort uniq cmp diff sed du stat sleep seq yes jq tee gzip`.split(/\s+/),
)

/** Whether a command surely runs no test runner. In doubt it may, which costs only the hooks. */
export const isInert = (command: string): boolean => {
  if (/`|\$\(|[<>]\(/.test(command)) return false
  return command
    .replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"|\d?>&\d/g, "_")
    .split(/[;&|\n]+/)
    .every((part) => part.trim() === "" || INERT.has(part.replace(/^\s*(?:!\s+)?/, "").split(/\s/, 1)[0] ?? ""))
}
