export const FILES = {
  ".gitignore": "*.local\n",
  "src/value": "1\n",
  "test/check.sh": "grep -qx 2 src/value\n",
  "notes.md": "notes\n",
}
export const CHECK = ["--verify", "sh test/check.sh"]
export const FIX = "echo 2 > src/value"

export const go = (p, script, ...flags) =>
  p.cli(
    "run",
    "Make it 2",
    ...(flags.includes("--verify") ? [] : CHECK),
    ...p.agent(script),
    ...(flags.includes("--max-iter") ? [] : ["--max-iter", "1"]),
    ...flags,
  )

export const attention = async (p) => (await p.status()).attention.map(({ text }) => text).join("\n")

/** The command that a message ends with. */
export const commandIn = (text: string) => /git restore .*/.exec(text)[0]
