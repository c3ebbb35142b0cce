/** Java's trials take minutes, and are in test-support/matrix.ts. */
import { tryNewCode } from "../../../../test-support/new-code-trial.ts"

tryNewCode("Minitest")
tryNewCode("RSpec")
