import { expect, test } from "bun:test"
import { projects } from "../../../test-support/project.ts"
import { pin } from "../src/config/pins.ts"

const project = projects()
const STORE = "node_modules/.store/acme@1/node_modules"

test("a plugin from npm is pinned with its own files, by the link that leads to it", () => {
  const p = project({
    [`${STORE}/acme/package.json`]: '{ "name": "acme", "main": "index.js" }',
    [`${STORE}/acme/index.js`]: 'import "./rules.js"\nimport "other"',
    [`${STORE}/acme/rules.js`]: "",
    [`${STORE}/other/index.js`]: "",
  })
  p.sh("ln -s .store/acme@1/node_modules/acme node_modules/acme")
  const pinned = Object.entries(pin(p.dir, ["acme"])).flatMap(([path, digest]) => (digest ? path : []))
  expect(pinned.sort()).toEqual(["index.js", "package.json", "rules.js"].map((file) => `node_modules/acme/${file}`))
})
