import { randomInt } from "node:crypto";
import { Random } from "@/lib/wire/sample/random";

export const KEYS = ["helpfulness", "groundedness", "tone", "safety"];
export const RELEASES = 6;
const DAY = 86_400_000;
const VOCABULARY = Array.from({ length: 4000 }, (_, n) => `w${(n * 7919).toString(36)}`);

/** In the input of every hundredth trace. */
export const SEARCH_WORD = "steelyard";

export interface BenchRun {
  id: string;
  traceId: string;
  parentId?: string;
  exampleId?: string;
  name: string;
  type: string;
  start: number;
  end: number;
  inputs: object;
  outputs: object;
  metadata: Record<string, unknown>;
}

/**
 * Traces of 3 runs of about 1 KB, with 4 scores on the root, over the last 30 days. Everything
 * follows from a trace's number, so each answer can be checked without asking the server.
 */
export class Dataset {
  readonly to = Math.floor(Date.now() / DAY) * DAY;
  readonly from = this.to - 30 * DAY;
  readonly #scores: Float64Array;
  readonly #texts: string[];

  /** One that no earlier run on the same database is likely to have sent. */
  static fresh = (size: number) => new Dataset(size, randomInt(2, 0x1000));

  /** Datasets with different `series` share no ids. */
  constructor(
    readonly size: number,
    readonly series: number,
    readonly runsPerTrace = 3,
  ) {
    const random = new Random(20_260_601 + series);
    this.#scores = Float64Array.from(
      { length: size * KEYS.length },
      () => random.integer(0, 10_000) / 10_000,
    );
    const words = () => Array.from({ length: 65 }, () => random.pick(VOCABULARY)).join(" ");
    this.#texts = Array.from({ length: 997 }, words);
  }

  startOf = (trace: number) => this.from + Math.floor((trace / this.size) * 30 * DAY);
  releaseOf = (trace: number) => `v${Math.floor((trace / this.size) * RELEASES)}`;
  modelOf = (trace: number) => `model-${trace % 3}`;
  scoreOf = (trace: number, key: number) => this.#scores[trace * KEYS.length + key] as number;

  /** Ordered by time and then scattered, as the SDKs' ids are. `item` tells a trace's ids apart. */
  idOf(trace: number, item = 0): string {
    const hex = (value: number, digits: number) => value.toString(16).padStart(digits, "0");
    const time = hex(this.startOf(trace), 12);
    const tail = hex(Math.imul(trace, 2_654_435_761) >>> 0, 8) + hex(item, 4);
    return `${time.slice(0, 8)}-${time.slice(8)}-7${hex(this.series, 3)}-8${hex(item, 3)}-${tail}`;
  }

  runsOf(trace: number): BenchRun[] {
    const traceId = this.idOf(trace);
    const start = this.startOf(trace);
    const text = (n: number) => this.#texts[(trace * 7 + n) % this.#texts.length];
    const metadata = {
      release: this.releaseOf(trace),
      model: this.modelOf(trace),
      thread_id: `t${trace >> 2}`,
    };
    const usage_metadata = { input_tokens: 100, output_tokens: 50, total_tokens: 150 };
    return ["chain", "retriever", "llm"].map((type, item) => ({
      id: this.idOf(trace, item),
      traceId,
      parentId: item > 0 ? traceId : undefined,
      name: `${type} step`,
      type,
      start: start + item,
      end: start + 400 + (trace % 1600) - item,
      inputs: { question: `${text(item)}${trace % 100 === 0 ? ` ${SEARCH_WORD}` : ""}` },
      outputs: { answer: text(item + 3) },
      metadata: type === "llm" ? { ...metadata, usage_metadata } : metadata,
    }));
  }

  /** Every trace's weighted average. */
  composite(weights: number[]): Float64Array {
    const total = weights.reduce((a, b) => a + b);
    return Float64Array.from({ length: this.size }, (_, trace) => {
      const sum = weights.reduce((all, weight, key) => all + weight * this.scoreOf(trace, key), 0);
      return Math.round((sum / total) * 1e9) / 1e9;
    });
  }
}
