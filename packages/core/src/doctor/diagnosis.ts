/** A `fault` keeps every loop from working. A `note` only limits what can be done. */
export interface Diagnosis {
  readonly name: string
  readonly status: "ok" | "note" | "fault"
  readonly detail: string
  readonly remedy?: string
  /** Only on the diagnosis named `sandbox`: the back end or `none`, and what it cannot stop. */
  readonly sandbox?: { readonly kind: string; readonly exposed: readonly string[] }
}

export interface Examined {
  /** The commands that a loop would be given. Without them, the plugins' sources or the detected command. */
  readonly verify?: readonly string[]
  /** Whether a loop would be given `prepare` or `disposable`. */
  readonly prepared?: boolean
  readonly lang?: "en" | "ko"
}
