// In a recorded run, preloaded by `bun test` to say which test is running.
import { afterAll, afterEach, beforeEach, expect } from "bun:test"
import recorder from "./recorder.cjs"

/** Bun does not say which of several concurrent tests has ended, so their turns all end with the last. */
const ends = []
let running = 0

beforeEach(() => {
  running++
  // An older Bun gives no title, and no Bun gives the right one to each concurrent test.
  const title = running === 1 ? expect.getState?.().currentTestName : undefined
  ends.push(recorder.begin(running === 1 ? { file: Bun.main, test: title ?? "" } : { file: Bun.main }))
})

afterEach(() => {
  if (--running === 0) for (const end of ends.splice(0)) end()
})

afterAll(recorder.reportLoaded)
