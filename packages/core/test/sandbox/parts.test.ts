import { afterAll, expect, test } from "bun:test"
import { existsSync, mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import * as fc from "fast-check"
import { confine } from "../../src/services/sandbox/confine.ts"
import type { Driver } from "../../src/services/sandbox/driver.ts"
import { NO_SANDBOX, SandboxFailed } from "../../src/services/sandbox/policy.ts"
import { addressOf, socketsOnPort } from "../../src/services/sandbox/programs/addresses.ts"
import { rulesOf } from "../../src/services/sandbox/rules.ts"
import { portsInUse, profileOf } from "../../src/services/sandbox/sandbox-exec.ts"
import { trial } from "../../src/services/sandbox/trial.ts"

const root = mkdtempSync(join(tmpdir(), "sandbox-"))
afterAll(() => rmSync(root, { recursive: true, force: true }))
const fresh = () => mkdtempSync(join(root, "t"))
const folders = () => ({ state: fresh(), memory: fresh, shared: fresh })
const driver = (enter): Driver => ({ describe: async () => NO_SANDBOX, open: async () => ({ enter }) })
const CLOSED = { writable: [], elsewhere: "refused", network: "closed" } as const

test("a back end that stops nothing fails its trial on each count", async () => {
  const said = await trial(
    driver((argv) => argv),
    folders(),
  ).catch(String)
  for (const what of ["a write", "a TCP connection", "a Unix socket", "a UDP packet"]) expect(said).toContain(what)
})

test("a command that never started is a failure of the sandbox, not an exit code", async () => {
  const sandbox = await confine(
    driver(() => ["/bin/sh", "-c", "echo no room >&2; exit 1"]),
    CLOSED,
    folders(),
  )
  const options = {
    cwd: root,
    signal: new AbortController().signal,
    mark: crypto.randomUUID(),
    onStart: () => () => {},
  }
  expect(await sandbox.run("true", options).catch((cause) => cause)).toBeInstanceOf(SandboxFailed)
  expect(sandbox.failure()?.reason).toContain("no room")
})

test("a disposable target that is neither a server nor a path is refused", async () => {
  for (const target of ["5432", "localhost:", "localhost:70000", "data.db"])
    expect(await rulesOf({ ...CLOSED, disposable: [target] }).catch(String)).toContain(target)
})

test("the macOS profile refuses first, and then opens what the policy names", () => {
  const netstat = `Proto Recv-Q Send-Q  Local Address   Foreign Address  (state)
tcp4  0  0  127.0.0.1.5432  *.*  LISTEN
tcp6  0  0  ::1.5432  *.*  LISTEN
tcp4  0  0  127.0.0.1.50001  127.0.0.1.5432  ESTABLISHED
udp4  0  0  *.8125  *.*
udp4  0  0  *.*  *.*`
  const servers = [{ host: "localhost", port: 5432, addresses: [] }]
  const rules = { ...CLOSED, writable: ['/a "b"'], readOnly: ["/a/.git"], overlays: [], servers }
  const lines = profileOf(rules, portsInUse(netstat)).split("\n")
  expect(lines[2]).toBe("(deny file-write*)")
  expect(lines.slice(4)).toEqual([
    '(allow file-write* (subpath "/a \\"b\\""))',
    '(deny file-write* (subpath "/a/.git"))',
    "(deny network-outbound)",
    '(allow network-outbound (remote ip "localhost:*"))',
    '(deny network-outbound (remote ip "localhost:5432"))',
    '(deny network-outbound (remote ip "localhost:8125"))',
    '(allow network-outbound (remote unix-socket (subpath "/a \\"b\\"")))',
    '(allow network-outbound (remote ip "*:5432"))',
  ])
  expect(profileOf({ ...rules, network: "open" }, [5432])).not.toContain("network")
})

test("an IPv4 address reads the same inside an IPv6 one, and no bytes make the reader throw", () => {
  const bytes = (minLength: number, maxLength: number) => fc.uint8Array({ minLength, maxLength })
  fc.assert(
    fc.property(bytes(4, 4), fc.nat(65535), fc.nat(17), bytes(0, 40), (ip, port, family, noise) => {
      const expected = { kind: "internet", host: ip.join("."), port } as const
      const head = (kind: number) => [kind, 0, port >> 8, port & 255]
      expect(addressOf(Buffer.from([...head(2), ...ip]))).toEqual(expected)
      expect(addressOf(Buffer.from([...head(10), ...Buffer.alloc(14), 255, 255, ...ip]))).toEqual(expected)
      expect(addressOf(Buffer.from([family, 0, ...noise])).kind).toBeString()
    }),
    { seed: 1 },
  )
})

test("only a socket that listens on a port stands for it", () => {
  const row = (port: string, state: string, inode: number) =>
    ` 0: 0100007F:${port} 00000000:0000 ${state} 0:0 00:0 0 0 0 ${inode} 1`
  expect(
    socketsOnPort(["head", row("1538", "0A", 7), row("1538", "01", 8), row("0050", "0A", 9)].join("\n"), 5432),
  ).toEqual(["7"])
})

test("even `status` removes the folders of a process that was killed with its watchdog, and not of one that lives", async () => {
  const env = { ...process.env, TMPDIR: fresh() }
  const source = (file: string) => JSON.stringify(join(import.meta.dir, "../../src/services", file))
  const owner = async () => {
    const script = `const { temporaryFolders } = await import(${source("shell/temporary.ts")})
      globalThis.kept = temporaryFolders(crypto.randomUUID().slice(-12), () => {})
      console.log(kept.make()); await Bun.stdin.text()`
    const child = Bun.spawn([process.execPath, "-e", script], { env, stdin: "pipe" })
    return {
      child,
      folder: Buffer.from((await child.stdout.getReader().read()).value ?? [])
        .toString()
        .trim(),
    }
  }
  const [killed, living] = await Promise.all([owner(), owner()])
  killed.child.kill("SIGKILL")
  await Promise.all([killed.child.exited, Bun.sleep(300)])
  expect(existsSync(killed.folder)).toBe(true)
  const cli = join(import.meta.dir, "../../../cli/bin/hermes-loop.js")
  await Bun.spawn([process.execPath, cli, "status"], { env, cwd: fresh(), stdout: "ignore" }).exited
  living.child.kill("SIGKILL")
  expect([existsSync(killed.folder), existsSync(living.folder)]).toEqual([false, true])
})
