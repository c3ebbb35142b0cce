import { expect, test } from "bun:test"
import { runSource } from "hermes-loop/testing"
import { needs } from "../../../../test-support/tools.ts"
import { tests } from "../../src/sources/index.ts"
import { toolchain } from "../../src/toolchain/index.ts"
import { useProjects } from "../sources/project.ts"
import { recorded } from "./recorded.ts"

const project = useProjects()

const SHOP = {
  "lib/shop.rb": `# frozen_string_literal: true
# 장바구니
class Shop
  def initialize() @items = [] end
  def self.add(a, b) = a + b
  def total
    Shop.add(@items.sum, 0)
  rescue TypeError
    0
  end
  def unused
    1
  end
end
__END__
`,
}
const MINITEST = {
  "test/shop_test.rb": `require "minitest/autorun"
require "shop"
class ShopTest < Minitest::Test
  def test_adds = assert_equal(3, Shop.add(1, 2))
  def test_later = skip
end
describe Shop do
  describe "빈 것" do
    it("costs \\"0\\"") { _(Shop.new.total).must_equal 0 }
  end
end
`,
}
const RSPEC = {
  "spec/shop_spec.rb": `require "shop"
RSpec.describe Shop do
  it("adds") { expect(Shop.add(1, 2)).to eq(3) }
  xit("later") { raise }
  context "빈 것" do
    it("costs \\"0\\"") { expect(Shop.new.total).to eq(0) }
  end
end
`,
}
const RUNNERS = [
  ["Minitest", "ruby -w -Ilib test/shop_test.rb", MINITEST, "ShopTest test_adds", "test_adds"],
  ["RSpec", "rspec", RSPEC, "Shop adds", "adds"],
]

for (const [name, command, files, adds, title] of RUNNERS) {
  const [path] = Object.keys(files)
  const run = (line, more = {}) => runSource(tests({ command: line }), { cwd: project({ ...SHOP, ...files, ...more }) })

  needs("rspec")(`${name} tells which test ran which method`, async () => {
    const record = await recorded(project, command, SHOP, files)
    expect(record.own).toEqual({ [adds]: "Shop.add", '빈 것 costs "0"': "Shop.add Shop.new Shop.total" })
    expect(record.notRun).toEqual(["Shop.unused"])
    expect(record.results.map(({ status }) => status).sort()).toEqual(["pass", "pass", "skip"])
  })

  needs("rspec")(`${name} runs only the tests that are asked for`, async () => {
    expect((await run(`HERMES_LOOP_TITLES=${title} ${command}`)).tests).toMatchObject([{ name: title, file: path }])
  })

  needs("rspec")(`${name} names a file that fails to load, and an early exit is no pass`, async () => {
    const broken = await run(command, { [path]: `${files[path]}Missing.new\n` })
    expect(broken.tests).toMatchObject([{ name: "(failed to load)", file: path, status: "fail" }])
    const exits = await run(command, { "lib/shop.rb": "class Shop\n  def self.add(*) = exit!(0)\nend\n" })
    expect(exits.status).not.toBe("pass")
  })
}

test.each([
  [RSPEC, "rspec"],
  [{ ...RSPEC, Gemfile: "" }, "bundle exec rspec"],
  [{ ...MINITEST, Rakefile: "Rake::TestTask.new" }, "rake test"],
  [{ ...MINITEST, "bin/rails": "" }, "bin/rails test"],
  [SHOP, undefined],
])("Ruby's test command %#", (files, command) => {
  expect(toolchain.detect(project(files))).toBe(command)
})

needs("ruby")("with no Rakefile, every Minitest file is run", async () => {
  const cwd = project({ ...SHOP, ...MINITEST })
  expect((await runSource(tests({ command: toolchain.detect(cwd) }), { cwd })).tests).toHaveLength(3)
})
