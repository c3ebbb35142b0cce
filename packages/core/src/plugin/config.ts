// A user's compiler reads this file, and by default refuses to import values from a `.ts` path.
import * as Schema from "effect/Schema"
import { List } from "../domain/options.js"
import { CHECK_FIELDS, DriverSettings } from "../domain/requests.js"
import { SharedDisposables } from "../domain/values.js"
import type { Plugin } from "./plugin.ts"

/** The config's keys, but for `plugins`. */
export const Settings = Schema.Struct({
  ...CHECK_FIELDS,
  disposable: Schema.optional(SharedDisposables),
  ...DriverSettings.fields,
  worktree: Schema.optional(Schema.Boolean),
  /** Report formats to write at every stop, beside `html`. */
  reports: Schema.optional(List),
  /** A Handlebars file, relative to the project, that replaces the template of `report.html`. */
  reportTemplate: Schema.optional(Schema.String),
})

/** `hermes-loop.config.ts`. Each key is its flag in camel case, and the flag wins. */
export interface Config extends Schema.Codec.Encoded<typeof Settings> {
  readonly plugins?: readonly Plugin[]
}
