import { describe, expect, test } from "bun:test"
import * as fc from "fast-check"
import type { TestResult } from "hermes-loop"
import { random } from "../../../../test-support/random.ts"
import { parseWith } from "../../src/formats/format.ts"
import { formatsOf } from "../../src/formats/index.ts"
import { fromText } from "../../src/formats/input.ts"
import { libtest } from "../../src/formats/libtest.ts"
import { Unreadable } from "../../src/formats/unreadable.ts"

const read = (text: string) =>
  parseWith([...formatsOf("tests"), { name: "libtest", kind: "tests", parse: libtest }], fromText(text))
const brief = (text: string) =>
  read(text)?.map(({ status, suite, name }) => [status, suite, name].filter(Boolean).join(" "))
const events = (...list: object[]): string => list.map((it) => JSON.stringify({ Package: "p", ...it })).join("\n")

type Case = Pick<TestResult, "name" | "status">
const xml = Bun.escapeHTML
const WRITERS: Record<string, (cases: Case[]) => string> = {
  junit: (cases) => {
    const body = { pass: "", fail: "<failure/>", skip: "<skipped/>" }
    const rows = cases.map(({ name, status }) => `<testcase name="${xml(name)}">${body[status]}</testcase>`)
    return `<testsuites><testsuite tests="1">${rows.join("\n")}</testsuite></testsuites>`
  },
  trx: (cases) => {
    const outcome = { pass: "Passed", fail: "Failed", skip: "NotExecuted" }
    const rows = cases.map((it) => `<UnitTestResult testName="${xml(it.name)}" outcome="${outcome[it.status]}"/>`)
    return `<TestRun><Results>${rows.join("\n")}</Results></TestRun>`
  },
  nunit3: (cases) => {
    const result = { pass: "Passed", fail: "Failed", skip: "Skipped" }
    const rows = cases.map((it) => `<test-case name="${xml(it.name)}" fullname="x" result="${result[it.status]}"/>`)
    return `<test-run><test-suite>${rows.join("\n")}</test-suite></test-run>`
  },
  nunit2: (cases) => {
    const result = { pass: "Success", fail: "Error", skip: "Ignored" }
    const rows = cases.map((it) => `<test-case name="${xml(it.name)}" result="${result[it.status]}"/>`)
    return `<test-results><test-suite><results>${rows.join("\n")}</results></test-suite></test-results>`
  },
  xunit: (cases) => {
    const result = { pass: "Pass", fail: "Fail", skip: "Skip" }
    const rows = cases.map((it) => `<test name="A.B.${xml(it.name)}" type="A.B" result="${result[it.status]}"/>`)
    return `<assemblies><assembly><collection>${rows.join("\n")}</collection></assembly></assemblies>`
  },
  ctrf: (cases) => {
    const word = { pass: "passed", fail: "failed", skip: "pending" }
    return JSON.stringify(
      { results: { tool: {}, tests: cases.map(({ name, status }) => ({ name, status: word[status] })) } },
      null,
      1,
    )
  },
  tap: (cases) => {
    const rows = cases.map(({ name, status }, index) => {
      const point = `ok ${index + 1} - ${name.replace(/[\\#]/g, "\\$&")}`
      return { pass: point, fail: `not ${point}`, skip: `${point} # SKIP` }[status]
    })
    return `TAP version 14\n${rows.join("\n")}\n1..${cases.length}`
  },
  go: (cases) =>
    events(
      ...cases.flatMap(({ name: Test, status }) => [
        { Action: "run", Test },
        { Action: status, Test },
      ]),
      { Action: "pass" },
    ),
  libtest: (cases) => {
    const verdict = { pass: "ok", fail: "FAILED", skip: "ignored" }
    const rows = cases.map(({ name, status }) => `test ${name} ... ${verdict[status]}`)
    return `running ${cases.length} tests\n${rows.join("\n")}\ntest result: ok.`
  },
}

describe.each(Object.entries(WRITERS))("%s", (_, write) => {
  const { list, pick, int } = random(7)
  const word = (): string => list(1, 6, () => pick([..."ab<>&\"'#\\한😀", " # skip x", "ok"])).join("")
  const cases = (): Case[] =>
    list(1, 12, (n) => ({ name: `t${n}_${word()}`, status: pick(["pass", "fail", "skip"] as const) }))

  test("reads back what was written, with any line ending", () => {
    for (let round = 0; round < 150; round++) {
      const written = cases()
      const text = `${pick(["", "\uFEFF", "\n> shop@1.0.0 test\n\n"])}${write(written)}\n`
      expect(read(text.replaceAll("\n", pick(["\n", "\r\n", "\r"])))).toMatchObject(written)
    }
  })

  test("never reads a report that is cut short as a pass", () => {
    for (let round = 0; round < 300; round++) {
      const text = write(cases().map((it) => ({ ...it, status: "pass" })))
      let tests: TestResult[] | undefined
      try {
        tests = read(text.slice(0, int(0, text.length - 5)))
      } catch (error) {
        expect(error).toBeInstanceOf(Unreadable)
      }
      if (tests?.length) expect(tests.map(({ status }) => status)).toContain("fail")
    }
  })
})

describe("JUnit XML", () => {
  test("a disabled case is skipped, a failure beats a skip, and a flaky pass is a pass", () => {
    const cases = `<testcase name="a" status="disabled"/><testcase name="b"><skipped/><error/></testcase>
      <testcase name="c"><flakyFailure/></testcase>`
    expect(brief(`<testsuite>${cases}</testsuite>`)).toEqual(["skip a", "fail b", "pass c"])
  })

  test("totals with no cases are refused, and a suite that only admits a failure fails", () => {
    expect(() => read('<testsuite tests="4"/>')).toThrow("totals but no test cases")
    expect(brief('<testsuite name="db" tests="0" errors="1"/>')).toEqual(["fail db (failed outside any test)"])
  })

  test("colour codes and control characters do not spoil a report", () => {
    const text =
      '<testsuite><testcase name="a"><failure message="&#27;[31mred&#0;">\x1b[1mbold\x07</failure></testcase></testsuite>'
    expect(read(text)?.[0]?.message).toBe("red\nbold")
  })

  test("an external entity is never loaded", () => {
    const text = `<!DOCTYPE testsuite [<!ENTITY x SYSTEM "file://${import.meta.path}">]>
      <testsuite><testcase name="a"><failure>&x;</failure></testcase></testsuite>`
    expect(read(text)?.[0]?.message).toBe("&x;")
  })

  test("nesting is limited to 200 levels", () => {
    const nested = (depth: number) =>
      `${"<testsuite>".repeat(depth - 1)}<testcase name="a"/>${"</testsuite>".repeat(depth - 1)}`
    expect(read(nested(200))).toHaveLength(1)
    for (const depth of [201, 100_000]) expect(() => read(nested(depth))).toThrow("limit of 200")
  })

  test("a second document that is cut short is not passed over", () => {
    expect(() => read('<testsuite><testcase name="a"/></testsuite>\n<testsuite><testcase')).toThrow(Unreadable)
  })
})

describe("TAP", () => {
  test("subtests count with their parents, but a suite is only a name", () => {
    const text = `TAP version 14
# Subtest: cart
    # Subtest: total
        ok 1 - empty
        not ok 2 - qty
          ---
          message: |
            ok 3 - quoted
          ...
        1..2
    not ok 1 - total # time=3ms
    1..1
not ok 1 - cart
  ---
  type: 'suite'
  ...
1..1`
    expect(brief(text)).toEqual(["pass cart > total empty", "fail cart > total qty", "fail cart total"])
    expect(read(text)?.[1]?.message).toBe("message: |\n  ok 3 - quoted")
  })

  test("a bail-out fails, and a short or missing plan is refused", () => {
    expect(brief("1..3\nok 1 a\nBail out! no database")).toEqual(["pass a", "fail (failed outside any test)"])
    expect(() => read("1..3\nok 1\nok 2")).toThrow("3 planned, 2 ran")
    expect(() => read("ok 1\nok 2")).toThrow("no plan")
  })

  test("Go's plain output is not TAP", () => {
    expect(read("ok  \texample.com/shop\t0.01s")).toBeUndefined()
  })
})

describe("go test -json", () => {
  const passed = [
    { Action: "run", Test: "TestA" },
    { Action: "pass", Test: "TestA" },
  ]

  test("a package that fails with no failed test is one failure", () => {
    const text = events(...passed, { Action: "output", Output: "leaked goroutine\n" }, { Action: "fail" })
    expect(read(text)?.[1]).toMatchObject({ name: "(failed outside any test)", message: "leaked goroutine" })
  })

  test("a test that never ends fails, and a package that never ends is refused", () => {
    expect(brief(events({ Action: "run", Test: "TestA" }, { Action: "fail" }))).toEqual(["fail p TestA"])
    expect(() => read(events(...passed))).toThrow("no result for the package p")
  })
})

test("a TRX run that was aborted fails though its results pass", () => {
  const text = '<TestRun><UnitTestResult testName="a" outcome="Passed"/><ResultSummary outcome="Aborted"/></TestRun>'
  expect(brief(text)).toEqual(["pass a", "fail (failed outside any test)"])
})

test("with --nocapture, cargo's list of failures decides", () => {
  const text =
    "running 2 tests\ntest a ... hello\nok\ntest b ... \npanicked\nFAILED\n\nfailures:\n\nfailures:\n    b\n\ntest result: FAILED."
  expect(brief(text)).toEqual(["pass a", "fail b"])
})

test("a test that cannot be run is a failure, in TRX and in NUnit", () => {
  expect(brief('<TestRun><UnitTestResult testName="a" outcome="NotRunnable"/></TestRun>')).toEqual(["fail a"])
  expect(brief('<test-results><test-case name="S.a(1.5)" result="NotRunnable"/></test-results>')).toEqual([
    "fail S a(1.5)",
  ])
  expect(brief('<test-run><test-case name="a" fullname="a" result="Skipped" label="Invalid"/></test-run>')).toEqual([
    "fail a",
  ])
})

test("a suite or an assembly that fails around passing tests is one failure", () => {
  const nunit =
    '<test-run result="Failed"><test-suite name="S" result="Failed"><test-case name="a" result="Passed"/></test-suite></test-run>'
  expect(brief(nunit)).toEqual(["pass a", "fail S (failed outside any test)"])
  const xunit = '<assembly><errors><error name="S"/></errors><test name="a" result="Pass"/></assembly>'
  expect(brief(xunit)).toEqual(["pass a", "fail S (failed outside any test)"])
})

test("a Go test that is run several times counts once, and fails if any run did", async () => {
  const status = fc.constantFrom("pass", "fail")
  await fc.assert(
    fc.property(fc.array(fc.tuple(fc.constantFrom("TestA", "TestB", "TestA/x"), status), { minLength: 1 }), (runs) => {
      const tests = read(events(...runs.map(([Test, Action]) => ({ Test, Action })), { Action: "pass" }))
      const names = (list) => new Set(list.map(([name]) => name)).size
      expect(tests).toHaveLength(names(runs))
      expect(tests.filter((it) => it.status === "fail")).toHaveLength(names(runs.filter(([, it]) => it === "fail")))
    }),
    { seed: 1 },
  )
})
