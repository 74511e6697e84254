import { regardless } from "@/lib/base/abandon";
import { takingTurns } from "@/lib/base/in-turn";
import { log } from "@/lib/base/log";
import { type Sql, sql } from "@/lib/platform/db/sql";
import { build } from "./build";
import { Follower } from "./follow";
import { Store } from "./store";

const isDamage = (error: unknown) =>
  /^(IO|FATAL|INTERNAL|Serialization|Data Corruption) Error/i.test((error as Error).message);

async function followerOf(store: Store): Promise<Follower | undefined> {
  const [state] = await store.rows<{ position: string | null }>(sql`FROM state`);
  return state?.position ? new Follower(store, JSON.parse(state.position)) : undefined;
}

/** A derived, disposable copy of the runs' narrow facts, which answers questions about many runs. */
export class Copy {
  /** The share that is done, while the copy is being built. */
  progress: number | undefined = 0;
  #store: Store;
  #follower: Follower | undefined;
  #isEmpty: boolean;
  #isClosing = false;
  #nextTurn: Promise<void> | undefined;
  #lastTurn: { began: number; done: Promise<void> } | undefined;
  #moving: Promise<void> | undefined;
  readonly #inTurn = takingTurns();
  readonly #reads = new Set<Promise<unknown>>();

  private constructor(store: Store, follower?: Follower) {
    this.#store = store;
    this.#isEmpty = store.isNew;
    this.#follower = follower;
    if (follower) this.progress = undefined;
  }

  static async open(folder: string): Promise<Copy> {
    const store = await Store.open(folder);
    return new Copy(store, await followerOf(store));
  }

  get folder(): string {
    return this.#store.folder;
  }

  get position() {
    return this.#follower?.position;
  }

  get isBulkLoading(): boolean {
    return performance.now() < (this.#follower?.bulkUntil ?? 0);
  }

  /** Changes whenever the copy starts afresh. */
  get edition(): object {
    return this.#store;
  }

  /** Settles once the copy holds every write that had ended by then, on the clock of `performance`. */
  catchUp(until = performance.now()): Promise<void> {
    if (this.#follower && this.#lastTurn && this.#lastTurn.began > until)
      return this.#lastTurn.done;
    // Callers share a turn that has not begun, since that will see all that they have.
    this.#nextTurn ??= regardless(() =>
      this.#inTurn(() => {
        this.#nextTurn = undefined;
        this.#lastTurn = { began: performance.now(), done: this.#guarded(() => this.#follow()) };
        return this.#lastTurn.done;
      }),
    );
    return this.#nextTurn;
  }

  async #follow(): Promise<void> {
    while (!this.#isClosing) {
      this.#follower ??= await this.#rebuild();
      const hasMore = await this.#follower.step();
      if (hasMore === undefined) this.#discard("The log of changes does not reach back to it");
      if (hasMore !== false) continue;
      this.progress = undefined;
      return;
    }
  }

  #discard(reason: string): void {
    log.warn({ reason }, "The copy of the runs is built again");
    this.#follower = undefined;
    this.progress = 0;
  }

  async #rebuild(): Promise<Follower> {
    await Promise.allSettled(this.#reads);
    if (!this.#isEmpty) this.#store = await this.#store.emptied();
    this.#isEmpty = false;
    const position = await build(this.#store, (share) => {
      if (this.#isClosing) throw new Error("The server is stopping.");
      this.progress = share;
    });
    return new Follower(this.#store, position);
  }

  async #guarded<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      if (isDamage(error) && this.#follower) this.#discard(String(error));
      throw error;
    }
  }

  /** The file is not closed under such work. */
  #reading<T>(read: Promise<T>): Promise<T> {
    this.#reads.add(read);
    return read.finally(() => this.#reads.delete(read));
  }

  /** Gives nothing while the copy is being built, so that no answer is ever partial. */
  async rows<Row>(query: Sql, signal?: AbortSignal): Promise<Row[] | undefined> {
    while (this.#moving) await this.#moving;
    if (this.progress !== undefined) return undefined;
    return this.#reading(this.#guarded(() => this.#store.rows<Row>(query, signal))).catch(
      (error) => (isDamage(error) ? undefined : Promise.reject(error)),
    );
  }

  /** For the search index. It does nothing if the copy has started afresh since `edition`. */
  write(edition: object, statements: Sql[]): Promise<void> {
    return this.#inTurn(async () => {
      if (edition === this.#store) await this.#guarded(() => this.#store.write(statements));
    });
  }

  async settleGaps(patience?: number): Promise<void> {
    await this.#follower?.settleGaps(patience);
  }

  /** Moves to a new file, which has no trace of deleted runs. Only the last step holds up reads. */
  async compact(): Promise<void> {
    const store = this.#store;
    // A failure here, as on a full disk, is no damage to the file in use.
    await this.#reading(store.writeSuccessor());
    await this.#inTurn(async () => {
      if (store !== this.#store || !this.#follower || this.#isClosing) return;
      const moved = this.#moveToSuccessor();
      this.#moving = moved.catch(() => {});
      await moved.finally(() => {
        this.#moving = undefined;
      });
    });
  }

  async #moveToSuccessor(): Promise<void> {
    await Promise.allSettled(this.#reads);
    try {
      this.#store = await this.#store.succeeded();
      this.#follower = await followerOf(this.#store);
      await this.#follow();
    } catch (error) {
      this.#discard(String(error));
    }
  }

  async close(): Promise<void> {
    this.#isClosing = true;
    await this.#inTurn(async () => {
      await Promise.allSettled(this.#reads);
      this.#store.close();
    });
  }
}
