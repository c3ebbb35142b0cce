/** The live page's server. A page's own address gives its HTML, its updates over a WebSocket, and by POST its actions. */
import { type Failure, messageOf, UsageError } from "@hermes-loop/core/operations/errors.ts"
import { makeWatcher, type Subject, type Watching } from "@hermes-loop/core/operations/watch.ts"
import { documentOf, type Page, policyFor } from "@hermes-loop/plugins/reports/live/document.ts"
import { pageOf, troublePage } from "@hermes-loop/plugins/reports/live/pages.ts"
import { liveWords } from "@hermes-loop/plugins/words/reports/live.ts"
import * as Effect from "effect/Effect"
import type * as Fiber from "effect/Fiber"
import * as FiberSet from "effect/FiberSet"
import * as Option from "effect/Option"
import * as Schedule from "effect/Schedule"
import * as Schema from "effect/Schema"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { language } from "../terminal/language.ts"
import { cannotListen } from "../words/errors/serve.ts"
import { type Access, HOST } from "./access.ts"
import { act, Chosen } from "./act.ts"
import { pageRefresher } from "./pages-on-disk.ts"

const MOST_BODY_BYTES = 64 * 1024
const LAST_PORT = 65_535
const MOST_PAGES = 100

const HEADERS = {
  "cache-control": "no-store",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
}

interface Viewer {
  readonly subject: Subject
  fiber?: Fiber.Fiber<unknown, unknown>
}

/** Nothing but an ID is taken from a path, so no file can be asked for. */
const subjectAt = (path: string, query: URLSearchParams): Subject | undefined => {
  if (path === "") return { pages: Math.min(Math.max(Math.trunc(Number(query.get("pages"))) || 1, 1), MOST_PAGES) }
  return /^(loop|plan)-[\w-]+$/.test(path) ? { id: path } : undefined
}

const refusal = (status: number): Response =>
  new Response(`${liveWords(language()).notAdmitted}\n`, { status, headers: HEADERS })

const troubleOf = (failure: Failure): Page => {
  const { message, remedy } = (language() === "ko" && failure.ko) || failure
  return troublePage(`${message}\n${remedy}`, language())
}

/** Sends the parts of a page that differ from those sent before. */
const senderTo = (socket: Bun.ServerWebSocket<Viewer>): ((page: Page) => Effect.Effect<void>) => {
  const sent = new Map<string, string>()
  return ({ regions, title, icon }) =>
    Effect.sync(() => {
      const changed = Object.entries({ ...regions, title, icon }).filter(([name, text]) => sent.get(name) !== text)
      for (const [name, text] of changed) sent.set(name, text)
      if (changed.length > 0) socket.send(JSON.stringify(Object.fromEntries(changed)))
    })
}

/** Gives the port. It serves until the scope ends. */
export const listen = Effect.fnUntraced(function* (
  root: string,
  access: Access,
  port: number,
): Effect.fn.Return<number, UsageError, Watching | Scope.Scope> {
  const watcher = yield* makeWatcher
  const refreshPages = yield* pageRefresher(root)
  const fibers = yield* FiberSet.make()
  const runFork = yield* FiberSet.runtime(fibers)<Watching>()
  const runPromise = yield* FiberSet.runtimePromise(fibers)<Watching>()
  const render = (live: Parameters<typeof pageOf>[0], subject: Subject): Page =>
    pageOf(live, { lang: language(), pages: "pages" in subject ? subject.pages : 1 })

  const show = Effect.fnUntraced(function* (subject: Subject, host: string) {
    const [page, status] = yield* Effect.match(Effect.tap(watcher.look(subject), refreshPages), {
      onSuccess: (live) => [render(live, subject), 200] as const,
      onFailure: (failure) => [troubleOf(failure), 404] as const,
    })
    const headers = {
      ...HEADERS,
      "content-type": "text/html; charset=utf-8",
      "content-security-policy": policyFor(host),
    }
    return new Response(documentOf(page), { status, headers })
  })

  const answer = Effect.fnUntraced(function* (id: string, body: string) {
    const chosen = Schema.decodeUnknownOption(Schema.fromJsonString(Chosen))(body)
    if (Option.isNone(chosen)) return refusal(400)
    const acted = yield* Effect.catch(act(root, watcher, id, chosen.value), ({ message }) =>
      Effect.succeed({ result: "failed", text: message } as const),
    )
    return Response.json(acted, { status: acted.result === "done" ? 200 : 409, headers: HEADERS })
  })

  const respond = async (request: Request, server: Bun.Server<Viewer>): Promise<Response | undefined> => {
    const admission = access.admit(request, server.port ?? port)
    if ("refused" in admission) return refusal(admission.refused)
    if ("sendTo" in admission)
      return new Response(null, { status: 303, headers: { ...HEADERS, location: admission.sendTo } })
    const url = new URL(request.url)
    const subject = subjectAt(admission.path, url.searchParams)
    if (!subject) return refusal(404)
    if (request.headers.has("upgrade")) return server.upgrade(request, { data: { subject } }) ? undefined : refusal(400)
    // A stop may wait for the iteration to end, and a large diff takes a while.
    server.timeout(request, 0)
    if (request.method === "GET") return runPromise(show(subject, url.host))
    return request.method === "POST" && "id" in subject
      ? runPromise(answer(subject.id, await request.text()))
      : refusal(405)
  }

  const keepCurrent = (socket: Bun.ServerWebSocket<Viewer>): Effect.Effect<void, Failure, Watching> => {
    const { subject } = socket.data
    const send = senderTo(socket)
    return Stream.runForEach(watcher.follow(subject), (live) =>
      Effect.andThen(send(render(live, subject)), refreshPages(live)),
    ).pipe(
      Effect.tapError((failure) => send(troubleOf(failure))),
      Effect.retry(Schedule.spaced("5 seconds")),
      // A page that is no longer kept current must say so.
      Effect.ensuring(Effect.sync(() => socket.close())),
    )
  }

  const start = (): Bun.Server<Viewer> =>
    Bun.serve<Viewer>({
      hostname: HOST,
      port,
      reusePort: false,
      development: false,
      maxRequestBodySize: MOST_BODY_BYTES,
      fetch: respond,
      // Bun's own report would print the address, and so the secret.
      error: (cause) => new Response(`${messageOf(cause)}\n`, { status: 500, headers: HEADERS }),
      websocket: {
        maxPayloadLength: 1,
        // A page that missed an update connects again, and gets the whole.
        closeOnBackpressureLimit: true,
        open: (socket) => {
          socket.data.fiber = runFork(keepCurrent(socket))
        },
        message: () => {},
        close: (socket) => socket.data.fiber?.interruptUnsafe(),
      },
    })

  if (port > LAST_PORT) return yield* new UsageError(cannotListen(port, `1–${LAST_PORT}`))
  const server = yield* Effect.acquireRelease(
    Effect.try({ try: start, catch: (cause) => new UsageError(cannotListen(port, messageOf(cause))) }),
    (started) => Effect.sync(() => void started.stop(true)),
  )
  return server.port ?? port
})
