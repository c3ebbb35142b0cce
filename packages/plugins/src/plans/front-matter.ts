import * as Option from "effect/Option"

/** Both are empty where there is no front matter. */
export const frontMatterIn = (text: string): { readonly yaml: string; readonly body: string } => {
  const [, yaml = "", body = ""] = /^---\r?\n(.*?)\r?\n---(.*)$/s.exec(text) ?? []
  return { yaml, body }
}

/** Undefined if it is not YAML. */
export const fieldsIn = (yaml: string): unknown => Option.getOrUndefined(Option.liftThrowable(Bun.YAML.parse)(yaml))
