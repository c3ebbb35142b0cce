// In a recorded run, Vitest's first setup file. It says which test is running.
import { afterAll, afterEach, beforeEach } from "vitest"

const recorder = process.hermesLoopMark
const { config, filepath: file } = globalThis.__vitest_worker__

const titlesOf = (task) => (task && !task.filepath ? [...titlesOf(task.suite), task.name].filter(Boolean) : [])

if (recorder) {
  // Files that share their modules also share what ran as those were imported.
  const isIsolated = config.isolate !== false && config.poolOptions?.[config.pool]?.isolate !== false
  const endFile = recorder.begin(isIsolated ? { file } : {})
  const ends = new Map()
  beforeEach(({ task }) => void ends.set(task, recorder.begin({ file, test: titlesOf(task).join(" ") })))
  afterEach(({ task }) => ends.get(task)?.())
  afterAll(() => {
    for (const end of ends.values()) end()
    recorder.reportLoaded()
    endFile()
  })
}
