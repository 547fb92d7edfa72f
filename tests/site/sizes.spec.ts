import { expect, test } from "@playwright/test";
import { measureSizes } from "../bench/sizes.mjs";

test("the first screen and the wiki's script are within their budgets", async () => {
  const budgeted = (await measureSizes()).filter(({ budget }) => budget);
  expect(budgeted).toHaveLength(2);
  for (const { title, bytes, budget } of budgeted) expect(bytes, title).toBeLessThan(budget);
});
