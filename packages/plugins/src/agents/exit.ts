const MAX_LENGTH = 2000

/** The end of what a program printed, which is where it says why it failed. */
export const tail = (output: string): string => {
  const text = Bun.stripANSI(output).trim()
  return text.length > MAX_LENGTH ? `…${text.slice(-MAX_LENGTH).replace(/^\S{1,200}(?=\s)/, "")}` : text
}

export const withOutput = (lead: string, ...outputs: readonly string[]): string =>
  [lead, outputs.map(tail).filter(Boolean).join("\n")].filter(Boolean).join(": ")

/** How a shell says "not executable" and "not found". */
export const cannotStart = (exitCode: number): boolean => exitCode === 126 || exitCode === 127
