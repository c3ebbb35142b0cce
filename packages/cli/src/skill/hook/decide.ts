import type { Binding } from "./binding.ts"

const MOST_BLOCKS = 3

/** An agent wants to end its turn. */
export interface Stop {
  readonly session: string
  readonly binding: Binding
  /** The loop has not stopped, and no headless driver has it. */
  readonly awaitsStep: boolean
  /** The agent that stops was started by a headless loop. */
  readonly headlessAgent: boolean
  /** The agent runs `step` in the background, and is woken when that ends. */
  readonly stepRunning: boolean
  /** Asked last, since it reads the transcript. */
  readonly personSpoke: () => boolean
}

export const sendsBack = ({ session, binding, awaitsStep, headlessAgent, stepRunning, personSpoke }: Stop): boolean =>
  awaitsStep &&
  binding.session === session &&
  binding.blocks < MOST_BLOCKS &&
  !headlessAgent &&
  !stepRunning &&
  !personSpoke()
