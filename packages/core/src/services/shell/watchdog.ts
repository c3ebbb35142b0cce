/** A process that outlives ours. If our end of its pipe closes without a goodbye, it cleans up as we would have. */

const SCRIPT = `
trap '' HUP INT TERM
while read -r line; do groups=$line; done
[ "$groups" = goodbye ] && exit
marked() {
  if [ -e /proc/self/environ ]; then grep -las "$mark=" /proc/[0-9]*/environ | cut -d/ -f3
  else ps -axEww -o pid=,command= | grep "$mark[=]" | awk '{ print $1 }'; fi
}
end() {
  for group in $groups; do kill -s "$1" -- "-$group"; done
  for pid in $(marked); do kill -s "$1" "$pid"; done
}
mark=$1
end TERM; sleep 1; end KILL
shift
chmod -R u+rwX "$@"
rm -rf "$@"
`

export interface Watchdog {
  readonly watch: (groups: Iterable<number>) => void
  readonly dismiss: () => void
}

export const startWatchdog = (mark: string, folders: readonly string[]): Watchdog => {
  const child = Bun.spawn(["/bin/sh", "-c", SCRIPT, "hermes-loop-watchdog", mark, ...folders], {
    cwd: "/",
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  })
  child.unref()
  const tell = (line: string): void => {
    if (child.exitCode !== null || child.signalCode !== null) return
    try {
      child.stdin.write(`${line}\n`)
      Promise.resolve(child.stdin.flush()).catch(() => {})
    } catch {
      // Someone killed the watchdog. Commands are still ended in the usual way.
    }
  }
  return {
    watch: (groups) => tell([...groups].join(" ")),
    dismiss: () => {
      tell("goodbye")
      Promise.resolve(child.stdin.end()).catch(() => {})
    },
  }
}
