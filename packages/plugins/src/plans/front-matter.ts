import * as Option from "effect/Option"

/** `fields` is undefined where there is no front matter, or one that is not YAML. */
export const frontMatterIn = (text: string): { readonly fields: unknown; readonly body: string } => {
  const [, yaml = "", body = ""] = /^---\r?\n(.*?)\r?\n---(.*)$/s.exec(text) ?? []
  return { fields: Option.getOrUndefined(Option.liftThrowable(Bun.YAML.parse)(yaml)) ?? undefined, body }
}
