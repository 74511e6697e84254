import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { log } from "@/lib/base/log";
import { type Prisma, PrismaClient } from "./generated/client";
import { SESSION } from "./session";
import { type Sql, type SqlClient, sql } from "./sql";

/** The shared client, or the client of an open transaction. */
export type Db = Prisma.TransactionClient;

// Next loads a module once per bundle, and the embedded database takes only one connection.
const shared = globalThis as { steelyardDb?: PrismaClient; steelyardPool?: pg.Pool };

export function connect(connection: pg.PoolConfig): void {
  const pool = new pg.Pool({
    idleTimeoutMillis: 0,
    pipeline: true,
    ...connection,
    onConnect: async (client) => {
      // The pool listens only while a connection is idle, and an unheard error ends the process.
      client.on("error", () => {});
      await client.query(SESSION);
    },
  });
  shared.steelyardPool = pool;
  const lost = (error: Error) => log.error({ err: error }, "Lost the database connection");
  shared.steelyardDb = new PrismaClient({
    adapter: new PrismaPg(pool, {
      disposeExternalPool: true,
      onPoolError: lost,
      onConnectionError: lost,
    }),
    transactionOptions: { maxWait: 60_000, timeout: 120_000 },
  });
}

export async function disconnect(): Promise<void> {
  await shared.steelyardDb?.$disconnect();
  shared.steelyardDb = undefined;
}

export function db(): PrismaClient {
  if (!shared.steelyardDb) throw new Error("The database is not connected.");
  return shared.steelyardDb;
}

export function pool(): pg.Pool {
  if (!shared.steelyardPool) throw new Error("The database is not connected.");
  return shared.steelyardPool;
}

/** A client that hands each statement to the driver, by way of `send`. */
export const overDriver = (send: (query: Sql) => Promise<pg.QueryResult>): SqlClient => ({
  $queryRaw: async <Rows>(query: Sql) => (await send(query)).rows as Rows,
  $executeRaw: async (query, ...values) =>
    (await send("text" in query ? query : sql(query, ...values))).rowCount ?? 0,
});

/** For large results, which Prisma would copy several times. */
export const direct = () => overDriver(({ text, values }) => pool().query(text, values));

/** Whether a query would have to wait for a connection. */
export const isBusy = () => pool().idleCount === 0 && pool().totalCount >= pool().options.max;

const DEADLOCK_ATTEMPTS = 10;
const isDeadlock = (error: unknown) => error instanceof Error && /deadlock/i.test(error.message);

export async function retryingDeadlocks<T>(transact: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await transact();
    } catch (error) {
      if (attempt === DEADLOCK_ATTEMPTS || !isDeadlock(error)) throw error;
    }
  }
}

/** Every transaction shares this lock, so whoever holds it alone knows that none is under way. */
export const WRITE_LOCK = 7_120_001;

/** Runs `work` atomically. It runs again after a deadlock, so it must change nothing but `tx`. */
export const transaction = <T>(work: (tx: Db) => Promise<T>): Promise<T> =>
  retryingDeadlocks(() =>
    db().$transaction(async (tx) => {
      await tx.$executeRaw`SELECT pg_advisory_xact_lock_shared(${WRITE_LOCK})`;
      return work(tx);
    }),
  );

/** For a verb that can also be one step of its caller's transaction. */
export const within = <T>(outer: Db | undefined, work: (tx: Db) => Promise<T>): Promise<T> =>
  outer ? work(outer) : transaction(work);
