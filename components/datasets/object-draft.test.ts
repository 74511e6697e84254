import { expect, test } from "vitest";
import { blankLike, textFieldsOf, toJson, toText, whyNotObject } from "./object-draft";

test("what was not edited is stored as it was, and showing it loses no digit", () => {
  const saved = '{"n":12345678901234567890,"list":[1.50,{}],"text":""}';
  expect(toText(saved)).toBe(
    '{\n  "n": 12345678901234567890,\n  "list": [\n    1.50,\n    {}\n  ],\n  "text": ""\n}',
  );
  expect(toJson(toText(saved), saved)).toBe(saved);
  expect(textFieldsOf(saved)).toBeUndefined();
});

test("fields that are left blank are nothing, and anything but an object is refused", () => {
  const blank = blankLike('{"city":"Oslo"}', "question");
  expect(textFieldsOf(blank)).toEqual([["city", ""]]);
  expect([toJson(blank), toJson(" ")]).toEqual([null, null]);
  expect(["", "{}", "[1]", "{"].map((text) => !!whyNotObject(text))).toEqual([
    false,
    false,
    true,
    true,
  ]);
});
