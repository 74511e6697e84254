import fc from "fast-check";

const TROUBLE = [
  ...'"\\{}[](),:;=\r\n\t\0-.é😀',
  ...["\r\n\r\n", "--", "\\u", "\\ud800", "null", "NaN", "1e999", "-1", "true", "[]", "{}"],
  ...['""', '"__proto__"', '"constructor"', "9".repeat(30), "[".repeat(600)],
].map((text) => Buffer.from(text));

const edit = fc.record({
  place: fc.nat().map((place) => (place * 7919) % 100_003),
  cut: fc.oneof(fc.constant(0), fc.nat(3), fc.nat(40)),
  put: fc.oneof(fc.constantFrom(...TROUBLE), fc.uint8Array({ maxLength: 3 })),
});

/** A valid input with a few bytes changed, which reaches deeper into a parser than noise does. */
export const mangled = (...samples) =>
  fc
    .tuple(fc.constantFrom(...samples), fc.array(edit, { minLength: 1, maxLength: 4 }))
    .map(([sample, edits]) =>
      edits.reduce((bytes, { place, cut, put }) => {
        const at = place % (bytes.length + 1);
        return Buffer.concat([bytes.subarray(0, at), put, bytes.subarray(at + cut)]);
      }, Buffer.from(sample)),
    );

const ODD = [null, true, -1, 1e308, 0.5, "", "\0", "\ud800", "__proto__", [], [[]], [null], {}];

/** Valid JSON with some values swapped for others, of any type. */
export const reshaped = (sample) =>
  fc
    .array(fc.tuple(fc.nat(), fc.constantFrom(...ODD)), { minLength: 1, maxLength: 3 })
    .map((swaps) => {
      let size = 0;
      JSON.stringify(sample, (_, value) => (++size ? value : undefined));
      const odd = new Map(swaps.map(([place, value]) => [place % size, value]));
      let place = -1;
      return Buffer.from(
        JSON.stringify(sample, (_, own) => (odd.has(++place) ? odd.get(place) : own)),
      );
    });
