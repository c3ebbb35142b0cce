/** A format of plans: one function from a file to its tasks. */

export interface PlanFile {
  readonly path: string
  /** Without a byte order mark. */
  readonly text: string
}

export interface PlannedTask {
  readonly title: string
  /** What `dependsOn` knows it by. */
  readonly id?: string | undefined
  /** Its agent's goal, in Markdown. By default the title. */
  readonly goal?: string | undefined
  /** `TEXT`, or `TEXT :: COMMAND`. By default the boxes in `goal`. */
  readonly conditions?: readonly (string | { readonly text: string; readonly done: boolean })[] | undefined
  /** Steps that only a person can take. The report lists them. */
  readonly manual?: readonly string[] | undefined
  /** All of it is a person's, so it gets no agent. */
  readonly byPerson?: boolean | undefined
  /** By default, whether all its conditions are. */
  readonly done?: boolean | undefined
  /** The IDs of the tasks that it needs. By default the task before it. */
  readonly dependsOn?: readonly string[] | undefined
}

export interface PlanContent {
  readonly tasks: readonly PlannedTask[]
  /** By default the file's name. */
  readonly title?: string | undefined
  /** The whole plan, which every agent is shown. By default the title and the tasks' goals. */
  readonly text?: string | undefined
  /** Commands that every task must pass. */
  readonly verify?: readonly string[] | undefined
  /** Commands that the last task must pass. */
  readonly final?: readonly string[] | undefined
  /** The names of the parts that only inform the agents. The split shows them. */
  readonly background?: readonly string[] | undefined
  /** The names of the parts that hold work and are in no task. The person is told before anything starts. */
  readonly unread?: readonly string[] | undefined
}

/** A plugin's readers are tried before the built-in ones. */
export interface PlanReader {
  readonly name: string
  /** Gives undefined for a file in any other format. Throws for a broken one. */
  readonly read: (file: PlanFile) => PlanContent | undefined
}
