import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

async function violations(page: Page): Promise<string[]> {
  const results = await new AxeBuilder({ page }).analyze();
  return results.violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
}

/** An audit takes seconds, and finds faults in whatever is being redrawn or fading in meanwhile. */
export async function expectAccessible(page: Page): Promise<void> {
  await expect.poll(() => violations(page), { timeout: 90_000 }).toEqual([]);
}
