import { expect, test } from "@playwright/test";
import { measureSizes } from "../bench/sizes.mjs";

test("the downloads are within their budgets", async () => {
  const budgeted = (await measureSizes()).filter(({ budget }) => budget);
  expect(budgeted).toHaveLength(3);
  for (const { title, bytes, budget } of budgeted) expect(bytes, title).toBeLessThan(budget);
});
