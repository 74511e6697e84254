import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { envSnippet } from "./snippets";

test.each(["plain", 'it\'s "mine"', "$HOME `echo x` $(echo y); z", "客服 ~ *", "two\nlines"])(
  "a shell reads the project name %j back unchanged",
  (name) => {
    const script = `${envSnippet("http://localhost:3000", name)}\nprintf %s "$LANGSMITH_PROJECT"`;
    expect(execFileSync("sh", ["-c", script], { encoding: "utf8" })).toBe(name);
  },
);
