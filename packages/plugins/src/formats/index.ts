import type { Format, FormatOf } from "@hermes-loop/core/plugin/format.ts"
import { checkstyle } from "./checkstyle.ts"
import { clover } from "./clover.ts"
import { cobertura } from "./cobertura.ts"
import { ctrf } from "./ctrf.ts"
import { eslintJson } from "./eslint-json.ts"
import type { Kind } from "./format.ts"
import { goCoverprofile } from "./go-coverprofile.ts"
import { goTestJson } from "./go-test-json.ts"
import { golangciJson } from "./golangci-json.ts"
import { istanbulFinal } from "./istanbul-final.ts"
import { istanbulSummary } from "./istanbul-summary.ts"
import { jacoco } from "./jacoco.ts"
import { junit } from "./junit.ts"
import { lcov } from "./lcov.ts"
import { lintText } from "./lint-text.ts"

import { nunit } from "./nunit.ts"
import { ruffJson } from "./ruff-json.ts"
import { sarif } from "./sarif.ts"
import { tap } from "./tap.ts"
import { trx } from "./trx.ts"
import { xunitNet } from "./xunit-net.ts"

/** In the order that they are tried. */
const BUILT_IN: readonly Format[] = [
  { name: "JUnit XML", kind: "tests", parse: junit },
  { name: "TRX", kind: "tests", parse: trx },
  { name: "NUnit", kind: "tests", parse: nunit },
  { name: "xUnit.net", kind: "tests", parse: xunitNet },
  { name: "CTRF", kind: "tests", parse: ctrf },
  { name: "go test -json", kind: "tests", parse: goTestJson },
  { name: "TAP", kind: "tests", parse: tap },
  { name: "Checkstyle XML", kind: "lint", parse: checkstyle },
  { name: "SARIF", kind: "lint", parse: sarif },
  { name: "ESLint JSON", kind: "lint", parse: eslintJson },
  { name: "golangci-lint JSON", kind: "lint", parse: golangciJson },
  { name: "Ruff JSON", kind: "lint", parse: ruffJson },
  { name: "file:line:col", kind: "lint", parse: lintText },
  { name: "LCOV", kind: "coverage", parse: lcov },
  { name: "Clover", kind: "coverage", parse: clover },
  { name: "Cobertura", kind: "coverage", parse: cobertura },
  { name: "JaCoCo", kind: "coverage", parse: jacoco },
  { name: "Istanbul JSON", kind: "coverage", parse: istanbulFinal },
  { name: "Istanbul summary", kind: "coverage", parse: istanbulSummary },
  { name: "Go coverprofile", kind: "coverage", parse: goCoverprofile },
]

/** The formats of one kind: those that plugins add, then the built-in ones. */
export const formatsOf = <K extends Kind>(kind: K, added: readonly Format[] = []): FormatOf<K>[] =>
  [...added, ...BUILT_IN].filter((format) => format.kind === kind) as FormatOf<K>[]
