import { expect, test } from "vitest";
import { createKeyColors, KEY_COLORS } from "./key-colors";

test("keys share no colour while there are enough, and a later key changes none", () => {
  const known = ["tone", "resolved", "fast_enough", "__proto__"];
  const colorOf = createKeyColors(known);
  const later = [..."abcdefghij"].map((key) => colorOf(key));
  expect([...known.map((key) => colorOf(key)), ...later]).toEqual(KEY_COLORS);
  expect(colorOf("a")).toBe(later[0]);
  expect(KEY_COLORS).not.toContain(colorOf("quality", true));
});
