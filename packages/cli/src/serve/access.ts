/** Who may use the page: a browser on this machine that has the secret, and no other site through that browser. */
import { randomBytes, timingSafeEqual } from "node:crypto"

export const HOST = "127.0.0.1"

const TICKET_LIFE_MS = 60_000

export type Admission =
  | { readonly refused: 403 | 404 | 421 }
  /** A ticket was used up, and the browser is sent on to this path. */
  | { readonly sendTo: string }
  /** What follows the secret in the path. */
  | { readonly path: string }

export interface Access {
  /** The path of the project's page. The secret is in the path since a cookie would also go to every other local port. */
  readonly home: string
  /** A path that leads home once, for a browser's command line, which other processes can read. */
  readonly ticket: () => string
  readonly admit: (request: Request, port: number) => Admission
}

const newSecret = (): string => randomBytes(24).toString("base64url")

const isSame = (given: string, secret: string): boolean =>
  Buffer.byteLength(given) === secret.length && timingSafeEqual(Buffer.from(given), Buffer.from(secret))

export const newAccess = (): Access => {
  const secret = newSecret()
  const home = `/${secret}/`
  const tickets = new Map<string, number>()

  const admit: Access["admit"] = ({ method, url, headers }, port) => {
    const own = new URL(`http://${HOST}:${port}`)
    if (headers.get("host") !== own.host) return { refused: 421 }
    const origin = headers.get("origin")
    const mustNameOrigin = method !== "GET" || headers.has("upgrade")
    if (origin === null ? mustNameOrigin : origin !== own.origin) return { refused: 403 }

    const [, first = "", ...rest] = new URL(url).pathname.split("/")
    if (isSame(first, secret)) return rest.length === 0 ? { sendTo: home } : { path: rest.join("/") }
    const expires = tickets.get(first) ?? 0
    tickets.delete(first)
    return Date.now() < expires ? { sendTo: home } : { refused: 404 }
  }

  const ticket = (): string => {
    const made = newSecret()
    tickets.set(made, Date.now() + TICKET_LIFE_MS)
    return `/${made}`
  }

  return { home, ticket, admit }
}
