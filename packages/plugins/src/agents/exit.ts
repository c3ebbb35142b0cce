const MAX_LENGTH = 2000

/** The end of what a program printed, which is where it says why it failed. */
export const tail = (output: string): string => {
  const text = Bun.stripANSI(output).trim()
  return text.length > MAX_LENGTH ? `…${text.slice(-MAX_LENGTH)}` : text
}

export const describeExit = (name: string, exitCode: number, ...outputs: readonly string[]): string =>
  [`${name} exited with status ${exitCode}`, outputs.map(tail).filter(Boolean).join("\n")].filter(Boolean).join(": ")

/** How a shell says "not executable" and "not found". */
export const cannotStart = (exitCode: number): boolean => exitCode === 126 || exitCode === 127
