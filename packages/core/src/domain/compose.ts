/** `compose exec` joins a container that has another folder mounted. `compose run` makes one for the folder at hand. */
import { shellQuote } from "./text.ts"

/** Of these commands, each given as its words, the first `compose exec`, written as `compose run`. */
export const asComposeRun = (commands: readonly (readonly string[])[]): string | undefined => {
  for (const words of commands) {
    const compose = words.findIndex((word) => /(^|-)compose$/.test(word))
    const action = words.findIndex((word, at) => at > compose && (word === "exec" || word === "run"))
    if (compose >= 0 && words[action] === "exec")
      return words.toSpliced(action, 1, "run", "--rm").map(shellQuote).join(" ")
  }
  return undefined
}
