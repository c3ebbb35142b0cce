import { describe, expect, test } from "bun:test"
import { random } from "../../../../test-support/random.ts"
import { editsOf } from "../../src/gate/probes/breaks.ts"
import { afterRun, hollowIn, noticingIn, oneRun, openSteps, type Trial } from "../../src/gate/probes/trials.ts"

/** A break is named `function:way`. */
const breakOf = (name: string, way: string, kind: string) => ({
  file: "a.js",
  text: "",
  mutation: { kind, replacement: `${name}:${way}`, returns: kind === "body" && way !== "nothing" ? way : undefined },
})

const trial = (
  name: string,
  tests: string,
  { state = "new", called = false, whole = ["101"], types = [], finer = [] } = {},
) =>
  ({
    target: {
      id: name,
      name,
      state,
      whole: whole.map((way) => breakOf(name, way, "body")),
      otherTypes: types.map((way) => breakOf(name, way, "body")),
      finer: finer.map((kind) => breakOf(name, kind, kind)),
    },
    tests: new Set(tests),
    isCalled: called,
    attempts: [],
  }) as Trial

/** `fails` gives the tests, a letter each, that notice a break. "!" stands for a break that does not compile. */
const play = (given: Trial[], fails: Record<string, string>, asked = {}, mostRuns = 99) => {
  const question = { needsProof: true, named: new Set<string>(asked.named), askForType: new Set<string>(asked.type) }
  const runs: string[] = []
  let trials = given
  while (runs.length < mostRuns) {
    const steps = oneRun(openSteps(trials, question))
    if (steps.length === 0) break
    const names = steps.map(({ broken }) => broken.mutation.replacement)
    const failed = new Set(names.flatMap((name) => [...(fails[name] ?? "")]))
    const passed = new Set(steps.flatMap(({ trial }) => [...trial.tests])).difference(failed)
    runs.push(names.join("+"))
    trials = afterRun(trials, steps, failed.has("!") ? { failed: new Set(), passed: new Set() } : { failed, passed })
  }
  const hollow = hollowIn(trials, question).map(({ target }) => target.name)
  return { runs, hollow, noticing: [...noticingIn(trials, question)].sort().join("") }
}

const called = { called: true }

describe("probing", () => {
  const CASES: Record<string, [Parameters<typeof play>, string[], string[], string]> = {
    "functions with tests of their own share a run": [
      [[trial("f", "a", called), trial("g", "b", called)], { "f:101": "a" }],
      ["f:101+g:101"],
      ["g"],
      "a",
    ],
    "one real function does not cover for another that the same test calls": [
      [[trial("f", "a", called), trial("g", "a", called)], { "f:101": "a" }],
      ["f:101", "g:101"],
      ["g"],
      "a",
    ],
    "a helper is not probed once its tests have noticed something": [
      [[trial("f", "a", called), trial("helper", "a")], { "f:101": "a" }],
      ["f:101"],
      [],
      "a",
    ],
    "a missed helper is no fault in a test that looks at something else": [
      [[trial("helper", "a"), trial("f", "a", { state: "edited" })], { "f:101": "a" }],
      ["helper:101", "f:101"],
      [],
      "a",
    ],
    "nor is a call that only sets up": [
      [[trial("reset", "a", { ...called, whole: ["nothing"] }), trial("f", "a", called)], { "f:101": "a" }],
      ["reset:nothing", "f:101"],
      [],
      "a",
    ],
    "code behind a command line is hollow if its test notices nothing": [
      [[trial("f", "a"), trial("g", "b")], { "f:101": "a" }],
      ["f:101+g:101"],
      ["g"],
      "a",
    ],
    "nobody is accused while a probe that could clear them is untried": [
      [[trial("helper", "a"), trial("f", "a")], { "f:101": "a" }, {}, 1],
      ["helper:101"],
      [],
      "",
    ],
    "a boolean needs only one value noticed": [
      [[trial("f", "ab", { ...called, whole: ["true", "false"] })], { "f:true": "a", "f:false": "b" }],
      ["f:true"],
      [],
      "a",
    ],
    "a test that a condition names gets the other value": [
      [[trial("f", "ab", { ...called, whole: ["true", "false"] })], { "f:true": "a", "f:false": "b" }, { named: "b" }],
      ["f:true", "f:false"],
      [],
      "ab",
    ],
    "a probe that does not compile costs its neighbour nothing, and a finer one follows": [
      [
        [trial("f", "a", { ...called, finer: ["swap"] }), trial("g", "b", called)],
        { "f:101": "!", "f:swap": "a", "g:101": "b" },
      ],
      ["f:101+g:101", "f:101", "f:swap", "g:101"],
      [],
      "ab",
    ],
    "a finer probe never makes up for a missed body": [
      [[trial("f", "a", { ...called, finer: ["negate"] })], { "f:negate": "a" }],
      ["f:101"],
      ["f"],
      "",
    ],
    "a test of the type alone gets a constant of that type": [
      [[trial("f", "a", { ...called, types: ["[]", "{}"] })], { "f:101": "a" }, { type: "a" }],
      ["f:101", "f:[]"],
      ["f"],
      "",
    ],
    "the new branch of an edited function must be noticed": [
      [[trial("f", "a", { state: "edited", finer: ["negate", "swap"] })], { "f:101": "a" }],
      ["f:101", "f:negate"],
      ["f"],
      "",
    ],
    "old code that is missed is no fault beside some that is noticed": [
      [[trial("f", "a", { state: "unchanged" }), trial("g", "b", { state: "unchanged" })], { "f:101": "a" }],
      ["f:101+g:101"],
      [],
      "a",
    ],
    "unless every test has to count, as when they raised coverage": [
      [
        [trial("f", "a", { state: "unchanged" }), trial("g", "b", { state: "unchanged" })],
        { "f:101": "a" },
        { named: "ab" },
      ],
      ["f:101+g:101"],
      ["g"],
      "a",
    ],
  }
  for (const [title, [given, runs, hollow, noticing]] of Object.entries(CASES))
    test(title, () => expect(play(...given)).toEqual({ runs, hollow, noticing }))

  test("it ends, no test runs two probes at once, and a function whose every probe is noticed is not hollow", () => {
    const dice = random(7)
    for (let round = 0; round < 300; round++) {
      const trials = dice.list(1, 6, (at) =>
        trial(`f${at}`, dice.list(1, 3, () => dice.pick([..."abcde"])).join(""), {
          state: dice.pick(["new", "edited", "unchanged"]),
          called: dice.bool(),
          finer: dice.list(0, 1, () => "negate"),
        }),
      )
      const real = trials.filter(dice.bool)
      const fails = real.flatMap(({ target, tests }) =>
        ["101", "negate"].map((way) => [`${target.name}:${way}`, [...tests].join("")]),
      )
      const { runs, hollow } = play(trials, Object.fromEntries(fails))
      expect(runs.length).toBeLessThanOrEqual(2 * trials.length)
      expect(real.filter(({ target }) => hollow.includes(target.name))).toEqual([])
      for (const run of runs) {
        const tests = trials.filter(({ target }) => run.includes(target.name)).flatMap(({ tests }) => [...tests])
        expect(new Set(tests).size).toBe(tests.length)
      }
    }
  })
})

test("several breaks of one file keep their places", () => {
  const at = (start: number, end: number, replacement: string) => ({
    file: "a",
    text: "0123456",
    mutation: { start, end, replacement },
  })
  expect(editsOf([at(1, 1, "long"), at(4, 6, "x")])).toEqual(new Map([["a", "0long123x6"]]))
})
