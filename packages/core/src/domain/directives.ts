/** GitHub, GitLab and CI services obey some phrases in a commit message or a pull request. Only the person may use them. */

const KEYWORD = "(?:clos(?:e[sd]?|ing)|fix(?:e[sd]|ing)?|resolv(?:e[sd]?|ing)|implement(?:s|ed|ing)?)"
const ADDRESS = String.raw`https?://[^\s()<>]{1,300}/(?:issues|pull|work_items|merge_requests)/\d+`
/** `#1`, `owner/repo#1`, `GH-1`, an address, a link to one, or the key of an outside tracker. */
const ISSUE = String.raw`(?:\[[^\]\n]{0,200}\]\(${ADDRESS}\)|<?${ADDRESS}>?|[\w./-]{0,200}\\?#\d+|gh-\d+|\[issue:[\w./-]+\]|(?-i:[A-Z][A-Z\d_]+-\d+))`
/** On GitLab one keyword closes a whole list. */
const CLOSING = RegExp(
  String.raw`(?<![a-z\d])(${KEYWORD}[\s:*_]{1,20})((?:(?:issues?\s+)?${ISSUE}[\s,*_]{0,20}(?:and\s+)?)+)`,
  "gi",
)
const ISSUES = RegExp(ISSUE, "gi")

/** `[skip ci]`, `[no ci]`, `[actions skip]` and those of other services, but no link or index such as `rows[skip]`. */
const SKIPS_CI =
  /\[((?:skip[\s_-]+[\w\s-]{1,30}|[\w\s-]{1,30}[\s_-]skip|no[\s_-]ci))\]|\*{3}(NO_CI)\*{3}|\b(skip-checks):\s*true/gi
/** A quick action of GitLab, or a command to a bot: `/merge` at the start of a line. */
const COMMAND = /(?<=^[ \t]{0,3})\/[a-z_-]+(?=\s|$)/gim
export const MENTION = /(?<![a-z\d])@[\w\\][\w\\/-]*/gi

/** A space of no width ends a mention, and leaves a name such as `@types/node` looking as it did. */
export const unlinked = (word: string): string => `${word[0]}\u200b${word.slice(1)}`

/** Tells whether `text` has that match of `pattern`. */
export const matchesIn = (text: string, pattern: RegExp): ((match: string) => boolean) => {
  const found = new Set(text.toLowerCase().match(pattern))
  return (match) => found.has(match.toLowerCase())
}

const closedBy = (text: string): Set<string> =>
  new Set([...text.matchAll(CLOSING)].flatMap(([, , issues]) => issues?.match(ISSUES) ?? []))

/** Code spans do not stop these: a pull request's text becomes a commit message when it is squashed. */
export const withoutOrders = (text: string, goal: string): string => {
  const closedByGoal = closedBy(goal)
  const skipInGoal = matchesIn(goal, SKIPS_CI)
  const commandInGoal = matchesIn(goal, COMMAND)
  const setApart = (issue: string): string => (closedByGoal.has(issue) ? issue : `(${issue})`)
  return text
    .replace(SKIPS_CI, (skip, inBrackets, inStars, trailer) => {
      if (skipInGoal(skip)) return skip
      return trailer ? `${trailer} (true)` : `(${inBrackets ?? inStars})`
    })
    .replace(CLOSING, (_, keyword: string, issues: string) => keyword + issues.replace(ISSUES, setApart))
    .replace(COMMAND, (command) => (commandInGoal(command) ? command : `\`${command}\``))
}

/** The sentences of `goal` such as "Fixes #7", but for those whose issue `text` closes already. */
export const closingsLeft = (goal: string, text: string): string[] => {
  const closed = closedBy(text)
  return [...goal.matchAll(CLOSING)]
    .filter(({ index }) => /(^|[\n.!(])[\s*-]*$/.test(goal.slice(Math.max(0, index - 20), index)))
    .flatMap(([, keyword = "", issues = ""]) =>
      (issues.match(ISSUES) ?? [])
        .filter((issue) => /#|:\/\//.test(issue) && !closed.has(issue))
        .map((issue) => `${keyword.replace(/\W+$/, "")} ${issue}`),
    )
}

/** For a commit message or a title. What `goal` has itself is left to work. */
export const disarmed = (text: string, goal: string): string => {
  const inGoal = matchesIn(goal, MENTION)
  return withoutOrders(text, goal).replace(MENTION, (mention) => (inGoal(mention) ? mention : unlinked(mention)))
}
