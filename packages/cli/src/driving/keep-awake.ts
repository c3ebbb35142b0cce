/** Each holds the machine awake while `cat` reads our pipe, which is until this process ends. */
const KEEP_AWAKE = [
  ["caffeinate", "-i", "cat"],
  ["systemd-inhibit", "--what=idle:sleep", "--who=hermes-loop", "--why=A loop is running", "cat"],
]

let awake: Bun.Subprocess | undefined

export const keepAwake = (): void => {
  const argv = KEEP_AWAKE.find(([program = ""]) => Bun.which(program))
  awake ??= argv && Bun.spawn(argv, { cwd: "/", stdio: ["pipe", "ignore", "ignore"], detached: true })
  awake?.unref()
}
