import { setTimeout as sleep } from "node:timers/promises";
import { get } from "./http";

export function report(name: string, figure: string, first = ""): void {
  console.log(`| ${name} | ${figure} | ${first} |`);
}

export const milliseconds = (ms: number) => `${ms < 10 ? ms.toFixed(1) : Math.round(ms)} ms`;

export const percentile = (values: ArrayLike<number>, share: number) =>
  Float64Array.from(values).sort()[Math.floor(values.length * share)] as number;

export interface Trial<T> {
  run(): Promise<T>;
  check(answer: T): void;
}

/** Reports a first trial, and the median of several more. Each gets its number, to vary by. */
export async function latency<T>(
  name: string,
  rounds: number,
  trialOf: (round: number) => Trial<T>,
) {
  const times: number[] = [];
  for (let round = 0; round <= rounds; round++) {
    const trial = trialOf(round);
    const start = performance.now();
    const answer = await trial.run();
    times.push(performance.now() - start);
    trial.check(answer);
  }
  const [first = 0, ...later] = times;
  report(name, milliseconds(percentile(later, 0.5)), milliseconds(first));
}

/** Sends `requests` from several senders, and reports items a second. Each returns its item count. */
export async function throughput(
  name: string,
  requests: number,
  senders: number,
  send: (request: number) => Promise<number>,
) {
  let next = 0;
  let items = 0;
  const start = performance.now();
  const sender = async () => {
    while (next < requests) {
      const sent = await send(next++);
      items += sent;
    }
  };
  await Promise.all(Array.from({ length: senders }, sender));
  report(
    name,
    `${Math.round((items / (performance.now() - start)) * 1000).toLocaleString("en")}/s`,
  );
}

/** Waits until the server has summed what it was sent, and has had a lull to vacuum in. */
export async function settle(origin: string): Promise<void> {
  const isSummed = async () => /queue_length{queue="sums"} 0/.test(await get(`${origin}/metrics`));
  while (!(await isSummed())) await sleep(500);
  await sleep(6000);
  await get(`${origin}/api/health`);
}
