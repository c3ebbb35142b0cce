import { setDefaultTimeout } from "bun:test"

// Tests start real processes, often on a busy machine. None of them measures time.
setDefaultTimeout(180_000)
