/** Just enough shell syntax to turn a check's command line into permission rules. */

const QUOTED = String.raw`\\.|'[^']*'|"(?:\\.|[^"\\])*"`
/** A run of quoted text, redirections such as `2>&1`, and anything that is not an operator. */
const COMMAND = new RegExp(String.raw`(?:${QUOTED}|[<>]&|&>|>\||[^;&|()\n'"\\])+`, "gs")
/** Syntax in which an operator or a line break may not separate commands, or a word may not be one. */
const BEYOND_US = /\$\(|`|<<|[<>]\(|\$'|\$\{[^}]*[;&|()]|(?:^|\s)#|\(\s*\)/
const KEYWORD = /^(?:if|for|while|until|case|select|function|\{|\[\[)(?:\s|$)/

/**
 * The simple commands of a line, as typed: agent CLIs judge `a && b | c` one command at a time.
 * Undefined for a line with substitutions, loops and the like, whose pieces are not safe to allow by themselves.
 */
export const simpleCommands = (line: string): readonly string[] | undefined => {
  const unquoted = line.replace(new RegExp(QUOTED, "gs"), (text) => (/^".*(?:\$\(|`)/s.test(text) ? "`" : "'"))
  if (BEYOND_US.test(unquoted) || /[^\s;&|()]/.test(line.replace(COMMAND, ""))) return undefined
  const commands = (line.match(COMMAND) ?? []).map((command) => command.trim()).filter(Boolean)
  return commands.some((command) => KEYWORD.test(command)) ? undefined : commands
}

const WORD = String.raw`(?:${QUOTED}|[^\s<>'"\\])+`
const REDIRECTIONS = new RegExp(String.raw`${QUOTED}|(\s+[\d&]?(?:>>|[<>][&|]?)\s*${WORD})`, "gs")

/** CLIs differ on whether `2>&1` and `> file` belong to the command that a rule must match. */
export const withoutRedirections = (command: string): string =>
  command.replace(REDIRECTIONS, (text, redirection) => (redirection ? "" : text))

export const quote = (word: string): string =>
  /^[\w/.-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`
