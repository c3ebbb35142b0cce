import { connect, createServer, type NetConnectOpts, type Server } from "node:net"

/** A server that passes each connection on to `target`. */
export const proxyTo = (target: NetConnectOpts): Server =>
  createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
    const server = connect({ ...target, allowHalfOpen: true, noDelay: true })
    client.on("error", () => server.destroy()).pipe(server)
    server.on("error", () => client.destroy()).pipe(client)
  })
