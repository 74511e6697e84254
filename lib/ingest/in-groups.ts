interface Waiting<Input, Output> {
  input: Input;
  resolve(output: Output): void;
  reject(error: unknown): void;
}

const LARGEST_GROUP = 200;

/**
 * Runs one call at a time, and lets the calls that arrive meanwhile go as one. `run` gives an
 * output for each input. When a group fails, each member is tried alone, so none costs the others.
 */
export function inGroups<Input, Output>(run: (inputs: Input[]) => Promise<Output[]>) {
  const waiting: Waiting<Input, Output>[] = [];
  let busy = false;

  async function settle(group: Waiting<Input, Output>[]): Promise<void> {
    try {
      const outputs = await run(group.map((member) => member.input));
      for (const [index, member] of group.entries()) member.resolve(outputs[index] as Output);
    } catch (error) {
      if (group.length === 1) group[0]?.reject(error);
      else await Promise.all(group.map((member) => settle([member])));
    }
  }

  async function drain(): Promise<void> {
    busy = true;
    while (waiting.length > 0) await settle(waiting.splice(0, LARGEST_GROUP));
    busy = false;
  }

  return (input: Input) =>
    new Promise<Output>((resolve, reject) => {
      waiting.push({ input, resolve, reject });
      if (!busy) void drain();
    });
}
