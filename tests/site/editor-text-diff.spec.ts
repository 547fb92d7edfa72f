import { Text } from "@codemirror/state";
import { expect, test } from "@playwright/test";
import { smallestChange } from "../../site/src/model/text-diff.ts";

const apply = (before: string, after: string): string =>
  smallestChange(before, after)
    .apply(Text.of(before.split("\n")))
    .toString();

test("the change between two texts turns the one into the other", () => {
  let seed = 1;
  function random(below: number): number {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  }
  const pieces = ["", "a", "\n", "\r", "鐘", "🔔", "🔕", "x".repeat(63), "y".repeat(4095)];
  const piece = (): string => pieces[random(pieces.length)] ?? "";
  for (let round = 0; round < 500; round += 1) {
    const before = Array.from({ length: random(12) }, piece);
    const after = before.map((old) => (random(4) === 0 ? piece() : old)).join("");
    expect(apply(before.join(""), after)).toBe(after);
  }
});

test("a cursor between two changed lines stays where it is", () => {
  expect(smallestChange("a = 1\nkept\nb = 2", "a = 10\nkept\nb = 3").mapPos(8)).toBe(9);
});
