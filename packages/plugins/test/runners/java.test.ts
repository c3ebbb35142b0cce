import { expect } from "bun:test"
import { join } from "node:path"
import { TOOL_PROJECTS } from "../../../../test-support/tool-projects.ts"
import { needs } from "../../../../test-support/tools.ts"
import { toolchain } from "../../src/toolchain/index.ts"
import { useProjects } from "../sources/project.ts"
import { recorded } from "./recorded.ts"

const project = useProjects()
const { needs: needed, files, verify } = TOOL_PROJECTS.Maven

const SHOP = `package shop;
import java.util.*;
public class Shop {
  private final List<Long> prices;
  Shop() { this(new ArrayList<>()); }
  Shop(List<Long> prices) { this.prices = prices; }
  void add(long price) { if (price < 0) throw new IllegalArgumentException(); prices.add(price); }
  Long first() { return prices.isEmpty() ? 0L : prices.get(0); }
  static boolean isNamed(Object one) { if (one instanceof String name) return !name.isEmpty(); return false; }
  static Optional<String> unused() { String name; name = "x"; return Optional.of(name); }
}
`
const TEST = `package shop;
import static org.junit.Assert.*;
import org.junit.*;
public class ShopTest {
  Shop shop;
  @Before public void open() { shop = new Shop(); }
  @Test public void adds() { shop.add(3); assertEquals(3, (long) shop.first()); }
  @Test(expected = IllegalArgumentException.class) public void refuses() { shop.add(-1); }
  @Test @Ignore public void later() {}
}
`

needs(...needed)("Maven tells which test ran which method", async () => {
  const rest = { "pom.xml": files["pom.xml"], "src/test/java/shop/ShopTest.java": TEST }
  const record = await recorded(project, verify, { "src/main/java/shop/Shop.java": SHOP }, rest)
  expect(record.own).toEqual({ "shop.ShopTest adds": "Shop.add Shop.first", "shop.ShopTest refuses": "Shop.add" })
  expect(record.byCheck).toEqual(["Shop.Shop", "Shop.Shop"])
  expect(record.notRun).toEqual(["Shop.isNamed", "Shop.unused"])
})

needs("javac")("each way to break a Java method compiles", () => {
  const broken = toolchain
    .outline("Shop.java", SHOP)
    .functions.flatMap(({ mutations }) => mutations)
    .map(({ start, end, replacement }, n) => [
      `Shop${n}.java`,
      (SHOP.slice(0, start) + replacement + SHOP.slice(end)).replaceAll("Shop", `Shop${n}`),
    ])
  expect(broken.length).toBeGreaterThan(7)
  const cwd = project(Object.fromEntries(broken))
  expect(Bun.spawnSync(["javac", ...broken.map(([name]) => join(cwd, name))]).stderr.toString()).not.toContain("error")
})
