import { expect, test } from "bun:test"
import { random } from "../../../../test-support/random.ts"
import { parseWith } from "../../src/formats/format.ts"
import { formatsOf } from "../../src/formats/index.ts"
import { fromText } from "../../src/formats/input.ts"

const read = (text: string) => parseWith(formatsOf("coverage"), fromText(text))

type Hits = (readonly [line: number, count: number])[]
const each = (hits: Hits, row: (line: number, count: number) => string): string =>
  hits.map((hit) => row(...hit)).join("\n")
const WRITERS: Record<string, (hits: Hits) => string> = {
  lcov: (hits) => `TN:\nSF:p/a.x\n${each(hits, (line, count) => `DA:${line},${count}`)}\nLF:999\nLH:999\nend_of_record`,
  cobertura: (hits) => {
    const lines = `<lines>${each(hits, (line, count) => `<line number="${line}" hits="${count}"/>`)}</lines>`
    return `<coverage line-rate="1"><class filename="p/a.x"><methods><method>${lines}</method></methods>${lines}</class></coverage>`
  },
  jacoco: (hits) =>
    `<report><package name="p"><sourcefile name="a.x">${each(hits, (line, count) => `<line nr="${line}" ci="${count}"/>`)}</sourcefile></package></report>`,
  clover: (hits) =>
    `<coverage><project><file name="a.x" path="p/a.x"><line num="999" type="method" count="1"/>${each(hits, (line, count) => `<line num="${line}" type="stmt" count="${count}"/>`)}</file></project></coverage>`,
  istanbul: (hits) => {
    const statementMap = { ...hits.map(([line]) => ({ start: { line }, end: { line: line + 1 } })) }
    return JSON.stringify({ "p/a.x": { statementMap, s: { ...hits.map(([, count]) => count) } } }, null, 1)
  },
  go: (hits) => `mode: count\n${each(hits, (line, count) => `p/a.x:${line}.1,${line}.9 1 ${count}`)}`,
}

const { list, pick, int } = random(3)
const hits = (): Hits => list(1, 30, (index) => [3 * index + int(1, 3), pick([0, 0, 1, 7, 2 ** 33])])

test.each(Object.entries(WRITERS))("%s reads back each line, whatever its totals say", (_, write) => {
  for (let round = 0; round < 150; round++) {
    const written = hits()
    const lines = new Map(written.map(([line, count]) => [line, count > 0]))
    const files = read(write(written).replaceAll("\n", pick(["\n", "\r\n"])))
    expect(files?.map((file) => [file.file, file.lines])).toEqual([["p/a.x", lines]])
  }
})

test.each(Object.entries(WRITERS))("%s that is cut short is refused", (_, write) => {
  for (let round = 0; round < 50; round++)
    expect(() => read(write(hits()).slice(0, -2 - int(10, 12)))).toThrow("cut short")
})

test("an Istanbul summary is the sum of its files, whatever its total says", () => {
  for (let round = 0; round < 100; round++) {
    const files = list(1, 6, (n) => ({ file: `f${n}.js`, counts: { total: int(5, 9), covered: int(0, 5) } }))
    const entries = files.map(({ file, counts }) => [file, { lines: { ...counts, pct: "Unknown" } }])
    expect(
      read(JSON.stringify({ total: { lines: { total: 1, covered: 1 } }, ...Object.fromEntries(entries) })),
    ).toEqual(files)
  }
  expect(() => read('{"total":{"lines":{"total":1,"covered":2}}}')).toThrow("more lines are covered")
})

test("repeated records are merged", () => {
  const [file] = read("SF:a\nDA:1,1\nDA:2,0\nend_of_record\nSF:a\nDA:1,0\nend_of_record") ?? []
  expect([...(file?.lines ?? [])]).toEqual([
    [1, true],
    [2, false],
  ])
  const profile = "mode: set\na.go:1.1,3.2 2 1\na.go:1.1,3.2 2 0\na.go:5.1,5.9 1 0"
  expect(read(profile)?.[0]?.counts).toEqual({ covered: 2, total: 3 })
})
