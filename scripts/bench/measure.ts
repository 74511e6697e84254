export function report(name: string, figure: string): void {
  console.log(`| ${name} | ${figure} |`);
}

export const milliseconds = (ms: number) => `${ms < 10 ? ms.toFixed(1) : Math.round(ms)} ms`;

export const percentile = (values: ArrayLike<number>, share: number) =>
  Float64Array.from(values).sort()[Math.floor(values.length * share)] as number;

export interface Trial<T> {
  run(): Promise<T>;
  check(answer: T): void;
}

/** Reports the median of several trials, after one to warm up. Each gets its number, to vary by. */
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
    if (round > 0) times.push(performance.now() - start);
    trial.check(answer);
  }
  report(name, milliseconds(percentile(times, 0.5)));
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
