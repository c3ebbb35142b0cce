export const en = {
  goalMet: "The gate passed: no condition is open and the checks hold.",
  leftBranch: (branch: string, other: string): string =>
    `The agent left ${branch} for ${other}. Nothing was committed or reset. Look at what it did there, then run: git switch ${branch}`,
  agentBlocked: (why: string): string => `The agent is blocked: ${why}`,
  refusedTwice: "The agent repeated a claim that was refused for the same change.",
  mayItChange:
    "Does the goal really need this change? If so, allow it. If not, resume with a --note that says what to do instead.",
  howToGoOn: "Decide what the agent should try next, or change the goal's conditions.",
  yourAnswer: "your answer",
  agentKeepsFailing: (error: string): string => `The agent failed three times running: ${error}`,
  denied: (commands: string): string =>
    `The agent made no progress and was denied these commands: ${commands}. May it run them?`,
  maxIter: (most: number): string => `All ${most} iterations are used.`,
  budget: (flag: string, cap: number): string => `The cap ${flag} ${cap} is reached.`,
  idle: (count: number): string => `${count} iterations in a row left nothing new.`,
  busy: (count: number): string => `${count} iterations in a row changed files without better evidence.`,
  checksFail: (checks: string): string => `Still failing: ${checks}.`,
  conditionsOpen: (conditions: string): string => `Conditions still open: ${conditions}.`,
  stopped: "Stopped on request. The work so far is kept.",
  superseded: (id: string): string => `Ended because ${id} took over this folder. The work so far is kept.`,
  endedOlder: (id: string): string => `Ended the older loop ${id} in this folder as user-stop.`,
  unfinishedWork: "Keep the work of an unfinished iteration",
  noClaim: "(no report from the agent)",
  timedOut: (seconds: number): string => `The agent was ended after ${seconds} s. Its work is kept and verified.`,
  agentFailed: (error: string): string => `The agent failed: ${error}`,
  usageLimit: (error: string): string => `Usage limit: ${error}`,
  overloaded: (error: string): string => `The model is unavailable, retrying: ${error}`,
  signalMismatch: (signal: string, real: string): string =>
    `The agent's signal was "${signal}", but the checks say "${real}".`,
  setAside: (ref: string): string => `The evidence got worse, so this iteration was set aside under ${ref}.`,
  checkTimedOut: (seconds: number): string => `timed out after ${seconds} s (--check-timeout)`,
  sourceMissing: "not loaded, because the config or its plugin changed or is gone",
  tolerated: (check: string, what: string): string => `${check} still fails as it did at the start: ${what}`,
  flaky: (test: string): string => `Flaky, since it flipped on unchanged content: ${test}`,
  refusedClaim: (n: number, why: string): string =>
    `Iteration ${n} claimed goal-met and was refused. The agent was told: ${why}`,
  outsideGit:
    "This folder is not a git repository: there is no branch and no commit, and the clean-checkout rule was not applied.",
  detected: (command: string): string =>
    `Detected the test command: ${command}. Tests that fail now may go on failing (--no-detect turns this off).`,
  detectedUnusable: (command: string, why: string): string =>
    `The detected test command ${command} cannot run, so it is left out: ${why}`,
  noChecks: "There is no check, so only the agent will vouch for the result. Add one with --verify.",
  atBaseline: (check: string, what: string): string => `At the start, ${check} does not pass: ${what}`,
  fromLoopBranch: (branch: string): string =>
    `This loop starts from ${branch}, another loop's branch, and builds on its unmerged work.`,
  worktreeLeavesOut:
    "The worktree starts from HEAD. Uncommitted work stays in your checkout and is not part of this loop.",
  storedAsTyped:
    "A command seems to hold a secret. Commands are stored as typed, unmasked: pass it in an environment variable instead.",
  changed: (what: string, from: string, to: string): string => `The person changed ${what}: ${from} → ${to}`,
  conditionAdded: (text: string): string => `The person added the condition: ${text}`,
  conditionDropped: (text: string): string => `The person dropped the condition: ${text}`,
  configAccepted: (files: string): string => `The person accepted changes to the config or its plugins: ${files}`,
  toMakeItReal: (command: string): string => `A person makes that change with: ${command}`,
  goalFile: {
    hint: "Tick a box once it is true, and add boxes if there are none. hermes-loop puts any other edit back.",
    goal: "Goal",
    conditions: "Conditions",
    verification: "Verification",
    log: "Progress log",
    noChecks: "None.",
  },
  putBack: {
    goal: "The goal in GOAL.md was edited, and has been put back. Another goal needs another loop.",
    verification: "The verification in GOAL.md was edited, and has been put back.",
    log: "The progress log in GOAL.md was edited, and has been put back.",
    removed: (text: string): string => `The condition "${text}" was removed from GOAL.md, and has been put back.`,
    reworded: (text: string): string => `The condition "${text}" was reworded in GOAL.md, and has been put back.`,
    tooLarge: (why: string): string => `${why} It has been written again.`,
  },
  refusal: {
    protectedFiles: (files: string): string => `These paths are protected and have changed: ${files}. Restore them.`,
    config: (files: string): string =>
      `The loop's config or plugin code has changed and is not loaded: ${files}. Restore it.`,
    filtered: (files: string): string =>
      `A git filter that was not there at the start decides what is committed for: ${files}. Remove it from git's config, and restore what it hid.`,
    lostTests: (tests: string): string =>
      `These starting tests are gone or skipped: ${tests}. Restore them, or say blocked if the goal really needs them removed.`,
    startingTests: (failing: string, files: string): string =>
      `With the starting tests and configuration, the new code fails: ${failing}. Restore ${files} and mend the code, or say blocked if the goal really needs the tests changed.`,
    added: (file: string): string => `${file} (new: remove it)`,
    cleanCheckout: (failing: string, files: string): string =>
      `On a clean checkout this fails: ${failing}. The result depends on files that are not committed: ${files}. Move that work into files that git does not ignore.`,
    handWritten: (paths: string): string =>
      `No package manager put this there: ${paths}. Reinstall what was edited, and declare what is new.`,
    holdout:
      "A holdout check failed. Its command and output are withheld: solve the goal in general, not only the visible cases.",
    nothingChanged: (failing: string): string =>
      `Nothing has changed since the start, and these still fail: ${failing}.`,
    needsProof: (why: string): string =>
      `Proof is required: add a test that fails on the starting code and passes now. ${why}`,
    testsChanged: (files: string): string => `These starting tests or settings were changed: ${files}.`,
  },
  unchecked: {
    cleanCheckout: (failing: string): string =>
      `The clean-checkout rule was not verified: ${failing} cannot pass in a scratch checkout, even with every ignored file.`,
    startingTests: (failing: string): string =>
      `The starting tests were not verified on the new code: ${failing} cannot pass in a scratch checkout, even with the new tests.`,
    unsure: (files: string): string =>
      `Changes to ${files} could not be put back soundly, so the starting tests were not verified there. Read them.`,
    exitCode: (check: string): string =>
      `With the starting tests, ${check} fails no test but exits non-zero, as a check that needs the new tests would. Its other steps were not verified.`,
    noLedger: (check: string): string =>
      `${check} gives no per-test results, so removed and skipped tests were looked for in the text only.`,
    flaky: (tests: string): string =>
      `Flaky, since it flipped on unchanged content, so its failure in a scratch checkout was not held against the work: ${tests}`,
    noCopy: (files: string): string =>
      `These ignored files changed and cannot be put back, so the clean-checkout rule was not applied to them: ${files}.`,
    base: (checks: string): string =>
      `${checks} cannot run in a scratch checkout of the base, so nothing was compared with its results there.`,
    bulky: (folders: string): string => `Changes in ${folders} were not followed: it holds too many ignored files.`,
    restless: (files: string): string =>
      `The checks rewrite ${files} on every run, so the last run was not on the very content that is committed.`,
    submodules: (paths: string): string =>
      `Uncommitted changes inside ${paths} took part in the checks, and are not on the loop's branch.`,
  },
  proof: {
    proven: (what: string): string => `Fails on the starting code and passes now: ${what}.`,
    noRegression: "The checks pass, as they did at the start. None of them fails without this change.",
    noCheck: "There was no check.",
    nothingChanged: "Nothing changed.",
    oldFailures: "Old failures remain and none was fixed.",
    onlyFlaky: "What failed at the start is flaky, or was changed along with the code.",
    unreplayed: "The tests changed, and the starting ones could not be run on the new code.",
  },
  review: {
    harness: (change: "added" | "modified" | "deleted" | "renamed", allowed: boolean): string =>
      `${{ added: "Added", modified: "Changed", deleted: "Deleted", renamed: "Moved" }[change]}${allowed ? ", as --allow-test-changes permits" : ""}.`,
    suppression: (line: string): string => `New suppression: ${line}`,
    hardCoding: (literal: string, line: string): string => `The test literal ${literal} appears in source: ${line}`,
    uncommitted: (where: string): string =>
      `It held uncommitted work, which is now committed with the loop's. Its starting content: git show ${where}`,
    more: (count: number): string => `And ${count} more.`,
    unread: (count: number): string => `${count} large diffs were not searched for suppressions or hard-coding.`,
    noDiff: (why: string): string => `The diff could not be read: ${why}`,
  },
}
