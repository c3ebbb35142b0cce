/** The formats of each kind of report, in the order that they are tried, with the names that errors give them. */
import { checkstyle } from "./checkstyle.ts"
import { cobertura } from "./cobertura.ts"
import { eslintJson } from "./eslint-json.ts"
import { goCoverprofile } from "./go-coverprofile.ts"
import { goTestJson } from "./go-test-json.ts"
import { istanbulSummary } from "./istanbul-summary.ts"
import { jacoco } from "./jacoco.ts"
import { junit } from "./junit.ts"
import { lcov } from "./lcov.ts"
import { lintText } from "./lint-text.ts"
import { ruffJson } from "./ruff-json.ts"
import { sarif } from "./sarif.ts"
import { tap } from "./tap.ts"
import { trx } from "./trx.ts"

export const TEST_FORMATS = { "JUnit XML": junit, TRX: trx, "go test -json": goTestJson, TAP: tap }

export const LINT_FORMATS = {
  "Checkstyle XML": checkstyle,
  SARIF: sarif,
  "ESLint JSON": eslintJson,
  "Ruff JSON": ruffJson,
  "file:line:col": lintText,
}

export const COVERAGE_FORMATS = {
  LCOV: lcov,
  Cobertura: cobertura,
  JaCoCo: jacoco,
  "Istanbul summary": istanbulSummary,
  "Go coverprofile": goCoverprofile,
}
