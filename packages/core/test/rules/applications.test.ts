import { expect, test } from "bun:test"
import { asComposeRun } from "../../src/domain/compose.ts"
import { serversIn } from "../../src/gate/lab/outside.ts"
import { commandIn, judge } from "../../src/gate/rules/agent-commands.ts"

test.each([
  ["pass", true, []],
  ["fail", true, ["refusal agent-command-fails"]],
  ["fail", false, ["doubt agent-command-fails"]],
  ["not-run", true, ["attention agent-command-not-run"]],
])("an agent's command with the result %s (may refuse: %p)", (result, mayRefuse, expected) => {
  const { findings } = judge({ commands: [{ command: "x", result, output: "" }], mayRefuse })
  expect(findings.map(({ weight, kind }) => `${weight} ${kind}`)).toEqual(expected)
})

test.each([
  ["It builds :: make all", "make all"],
  ["It builds :: `make all`.", "make all"],
  ["It builds :: `` echo `date` ``", "echo `date`"],
  ["std::vec is used", ""],
])("the command of %p", (text, command) => expect(commandIn(text)).toBe(command))

test.each([
  ["connect ECONNREFUSED 127.0.0.1:5432", ["localhost:5432"]],
  ['connection to server at "localhost" (::1), port 5432 failed', ["localhost:5432"]],
  ['on socket "/run/db.sock" failed', ["/run/db.sock"]],
  ["at app.js:22:5, http://localhost:3000", []],
])("the running servers in %p", (message, servers) =>
  expect(serversIn(message, [22, 5432], ["/run/db.sock"])).toEqual(servers),
)

test.each([
  ["docker-compose exec app pytest", "docker-compose run --rm app pytest"],
  [
    "docker compose -f a.yml --dry-run exec -T app npm exec jest",
    "docker compose -f a.yml --dry-run run --rm -T app npm exec jest",
  ],
  ["docker compose run app bundle exec rspec", undefined],
])("in place of %p", (command, better) => expect(asComposeRun([command.split(" ")])).toBe(better))
