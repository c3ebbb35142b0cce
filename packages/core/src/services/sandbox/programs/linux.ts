/** Linux system calls, for the programs in this folder. */
import { dlopen, type Pointer, ptr, read } from "bun:ffi"
import { existsSync } from "node:fs"
import { getSystemErrorName } from "node:util"

const IS_ARM = process.arch === "arm64"

/** Each call's number on x86-64 and on arm64. */
const NUMBERS = {
  open: [2, 56],
  ioctl: [16, 29],
  socket: [41, 198],
  connect: [42, 203],
  sendto: [44, 206],
  sendmsg: [46, 211],
  bind: [49, 200],
  listen: [50, 201],
  execve: [59, 221],
  wait4: [61, 260],
  truncate: [76, 45],
  setfsuid: [122, 151],
  setfsgid: [123, 152],
  pivot_root: [155, 41],
  prctl: [157, 167],
  mount: [165, 40],
  umount2: [166, 39],
  getxattr: [191, 8],
  openat: [257, 56],
  ppoll: [271, 73],
  sendmmsg: [307, 269],
  seccomp: [317, 277],
  io_uring_setup: [425, 425],
  pidfd_open: [434, 434],
  mount_setattr: [442, 442],
  landlock_create_ruleset: [444, 444],
  landlock_add_rule: [445, 445],
  landlock_restrict_self: [446, 446],
} as const

export type Call = keyof typeof NUMBERS

export const numberOf = (call: Call): number => NUMBERS[call][IS_ARM ? 1 : 0]

/** How seccomp names this processor. */
export const ARCHITECTURE: number = IS_ARM ? 0xc00000b7 : 0xc000003e

const MUSL = `/lib/ld-musl-${IS_ARM ? "aarch64" : "x86_64"}.so.1`

const { symbols: libc } = dlopen(existsSync("/etc/alpine-release") ? MUSL : "libc.so.6", {
  syscall: { args: ["i64", "i64", "i64", "i64", "i64", "i64"], returns: "i32" },
  signal: { args: ["i32", "i64"], returns: "i64" },
  __errno_location: { returns: "ptr" },
})

const errno = libc.__errno_location() as Pointer

type Argument = number | string | NodeJS.TypedArray

export const cString = (text: string): Buffer => Buffer.from(`${text}\0`)

/** Returns the result, or the error's number made negative. */
export const tryCall = (call: Call, ...given: readonly Argument[]): number => {
  const values = given.map((value) => (typeof value === "string" ? cString(value) : value))
  const [a = 0, b = 0, c = 0, d = 0, e = 0] = values.map((value) => (typeof value === "number" ? value : ptr(value)))
  const result = libc.syscall(numberOf(call), a, b, c, d, e)
  return result < 0 ? -read.i32(errno) : result
}

export const call = (name: Call, ...given: readonly Argument[]): number => {
  const result = tryCall(name, ...given)
  if (result >= 0) return result
  throw new Error(
    `${[name, ...given.filter((value) => typeof value === "string")].join(" ")}: ${getSystemErrorName(result)}`,
  )
}

/** A struct whose fields are all 64 bits wide. */
export const struct = (...fields: readonly number[]): BigUint64Array => BigUint64Array.from(fields, BigInt)

export const ignoreSignal = (signal: number): void => void libc.signal(signal, 1)

/** Runs a program's set-up, and ends with one plain line if it fails. */
export const orExit = <A>(work: () => A): A => {
  try {
    return work()
  } catch (cause) {
    console.error(cause instanceof Error ? cause.message : cause)
    process.exit(1)
  }
}
