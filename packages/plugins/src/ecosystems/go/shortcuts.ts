import type { Shortcut } from "@hermes-loop/core/plugin/shortcut.ts"
import { all, around, field, is, parse, parts, spanOf, textOf } from "../../syntax/tree.ts"
import { NOT_WRITTEN, stringsIn } from "../shortcuts.ts"

export const shortcuts = (_path: string, text: string): Shortcut[] =>
  all(parse("go", text), "call_expression").flatMap((call): Shortcut[] => {
    const [callee, span] = [textOf(call, "function"), spanOf(call)]
    if (callee === "testing.Testing")
      return [{ kind: "detects-runner", ...span, replacement: `(${call.text()} && false)` }]
    if (callee === "flag.Lookup" && call.text().includes('"test.'))
      return [{ kind: "detects-runner", ...span, replacement: 'flag.Lookup("no runner")' }]
    if (
      callee === "recover" &&
      (is(call.parent(), "expression_statement") || call.parent()?.parent()?.text() === "_ = recover()")
    )
      return [{ kind: "swallows", ...span, replacement: "func() any { return nil }()" }]
    const body = field(around(call, "function_declaration", "method_declaration").at(-1), "body")
    if (callee === "panic" && NOT_WRITTEN.test(call.text()) && parts(body).flatMap(parts)[0]?.text() === call.text())
      return [{ kind: "stub", ...span }]
    const read = callee.endsWith(".ReadFile") ? stringsIn(call, "interpreted_string_literal") : []
    return read.map((subject) => ({ kind: "reads-source", ...span, subject }))
  })
