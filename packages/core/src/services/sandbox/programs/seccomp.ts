/** A seccomp filter for what Landlock cannot judge. It knows no hosts, and on older kernels no ports or sockets either. */
import { ptr } from "bun:ffi"
import { constants } from "node:os"
import { ARCHITECTURE, type Call, call, numberOf, struct, tryCall } from "./linux.ts"

/** A system call that waits for an answer. */
export interface Question {
  readonly call: Call | undefined
  readonly thread: number
  readonly args: readonly number[]
}

type Instruction = readonly [code: number, skipIfTrue: number, skipIfFalse: number, value: number]

const { EACCES, ECONNREFUSED, ENOSYS } = constants.errno
const ASKED: readonly Call[] = ["bind", "listen", "connect", "sendto", "sendmsg", "sendmmsg"]
const [ACCESS_MODE, O_TRUNC] = [3, 0x200]

const load = (offset: number): Instruction => [0x20, 0, 0, offset]
const loadArgument = (index: number, half: 0 | 1 = 0): Instruction => load(16 + 8 * index + 4 * half)
const keepBits = (mask: number): Instruction => [0x54, 0, 0, mask]
const ifEquals = (value: number, ...then: Instruction[]): Instruction[] => [[0x15, 0, then.length, value], ...then]
const ALLOW: Instruction = [0x06, 0, 0, 0x7fff0000]
const ASK: Instruction = [0x06, 0, 0, 0x7fc00000]
const refuse = (errno: number): Instruction => [0x06, 0, 0, 0x50000 + errno]
const on = (name: Call, ...then: Instruction[]): Instruction[] => ifEquals(numberOf(name), ...then)

const NETWORK: readonly Instruction[] = [
  // Most data is sent with no address, and need not wait.
  ...on("sendto", loadArgument(4), ...ifEquals(0, loadArgument(4, 1), ...ifEquals(0, ALLOW)), ASK),
  ...ASKED.flatMap((name) => on(name, ASK)),
  // A ring would make connections past the filter. Programs do without one.
  ...on("io_uring_setup", refuse(ENOSYS)),
]

/** Before ABI 3, Landlock lets a file be cut short without being opened for writing. */
const TRUNCATION: readonly Instruction[] = [
  ...on("truncate", refuse(EACCES)),
  ...on("openat", loadArgument(2), keepBits(ACCESS_MODE | O_TRUNC), ...ifEquals(O_TRUNC, refuse(EACCES)), ALLOW),
  ...on("open", loadArgument(1), keepBits(ACCESS_MODE | O_TRUNC), ...ifEquals(O_TRUNC, refuse(EACCES)), ALLOW),
]

const [SET_MODE_FILTER, SPEC_ALLOW, NEW_LISTENER] = [1, 4, 8]

/** Returns the file descriptor on which questions arrive, or -1 if there will be none. */
export const installFilter = (wanted: {
  readonly asksAboutNetwork: boolean
  readonly refusesTruncate: boolean
}): number => {
  if (!wanted.asksAboutNetwork && !wanted.refusesTruncate) return -1
  const rules = [...(wanted.asksAboutNetwork ? NETWORK : []), ...(wanted.refusesTruncate ? TRUNCATION : [])]
  // A program for another processor numbers its calls differently, so it does not run.
  const filter = [load(4), ...ifEquals(ARCHITECTURE, load(0), ...rules, ALLOW), refuse(ENOSYS)]
  const code = Uint32Array.from(filter.flatMap(([kind, yes, no, value]) => [kind | (yes << 16) | (no << 24), value]))
  const flags = SPEC_ALLOW | (wanted.asksAboutNetwork ? NEW_LISTENER : 0)
  const listener = call("seccomp", SET_MODE_FILTER, flags, struct(filter.length, ptr(code)))
  return wanted.asksAboutNetwork ? listener : -1
}

const [RECEIVE, SEND, CONTINUE] = [0xc0502100, 0xc0182101, 1]

export const answerNext = (listener: number, allows: (question: Question) => boolean): void => {
  const asked = Buffer.alloc(80)
  // The caller may have been interrupted meanwhile.
  if (tryCall("ioctl", listener, RECEIVE, asked) < 0) return
  const isAllowed = allows({
    call: ASKED.find((name) => numberOf(name) === asked.readInt32LE(16)),
    thread: asked.readUInt32LE(8),
    args: [0, 1, 2, 3, 4, 5].map((index) => Number(asked.readBigUInt64LE(32 + 8 * index))),
  })
  const answer = Buffer.alloc(24)
  asked.copy(answer, 0, 0, 8)
  if (isAllowed) answer.writeUInt32LE(CONTINUE, 20)
  else answer.writeInt32LE(-ECONNREFUSED, 16)
  tryCall("ioctl", listener, SEND, answer)
}
