import type { Lang } from "@hermes-loop/core/plugin/exec.ts"
import * as Effect from "effect/Effect"
import { TRIGGERS } from "../words/skill.ts"
import formEn from "../words/templates/form.en.hbs" with { type: "text" }
import formKo from "../words/templates/form.ko.hbs" with { type: "text" }
import settings from "../words/templates/settings.hbs" with { type: "text" }
import en from "../words/templates/skill.en.hbs" with { type: "text" }
import ko from "../words/templates/skill.ko.hbs" with { type: "text" }
import { stamp } from "./stamp.ts"

/** Each text holds both forms, since the request picks the language. */
const TEXTS = {
  en: { template: en, partials: { settings, form: formEn, otherForm: formKo } },
  ko: { template: ko, partials: { settings, form: formKo, otherForm: formEn } },
}

/** SKILL.md. It names no path and no version, so a project can commit it. */
export const renderSkill = (lang: Lang): Effect.Effect<string> =>
  Effect.promise(async () => {
    const { default: handlebars } = await import("handlebars")
    const compile = (text: string): HandlebarsTemplateDelegate => handlebars.compile(text, { noEscape: true })
    const { template, partials } = TEXTS[lang]
    const compiled = Object.fromEntries(Object.entries(partials).map(([name, text]) => [name, compile(text)]))
    const triggers = TRIGGERS.map((phrase) => `"${phrase}"`).join(", ")
    return stamp(compile(template)({ triggers }, { partials: compiled }), lang)
  })
