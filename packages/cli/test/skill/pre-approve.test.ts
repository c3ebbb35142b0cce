import { expect, test } from "bun:test"
import { isPreApproved } from "../../src/skill/hook/pre-approve.ts"

test.each([
  "hermes-loop status",
  "hermes-loop status 7 2>&1",
  "hermes-loop step 7 --action 'it'\\''s $(text); > 넓이' --verdict continue\n",
])("%p is pre-approved", (line) => expect(isPreApproved(line)).toBe(true))

test.each([
  "",
  "hermes-loop approve 7",
  "hermes-loop resume 7 --max-iter 99",
  "hermes-loop status; rm x",
  "hermes-loop status\nrm x",
  "hermes-loop status > file",
  "(hermes-loop status) > file",
  'hermes-loop step 7 --action "$(rm x)"',
  'hermes-loop step 7 --action "$SECRET"',
  "PATH=. hermes-loop status",
  "./hermes-loop status",
])("%p is left to the person", (line) => expect(isPreApproved(line)).toBe(false))
