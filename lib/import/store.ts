import { sum } from "@/lib/collections";
import { createComposite } from "@/lib/composites/save";
import { compositeSchema, type Scoring } from "@/lib/composites/schema";
import { db } from "@/lib/db/client";
import { instant, rows, sql, uuids } from "@/lib/db/sql";
import { conflict, isUserError, parse } from "@/lib/errors";
import { PAYLOAD_FIELDS, type Refusal } from "@/lib/ingest/batch";
import { writeBatch } from "@/lib/ingest/write";
import { type Members, valuesOf } from "@/lib/json/read";
import { isSameJson } from "@/lib/json/same";
import { loadScorebook } from "@/lib/scores/scorebook";
import type { Instant } from "@/lib/time/instant";
import { quoted } from "./entry";
import { IMPORT_LIMITS } from "./options";
import type { ImportReport } from "./report";
import type { Piece } from "./to-piece";

// A transaction holds the embedded database, so each stays short enough to let ingest through.
const BATCH = { items: 600, characters: 4_000_000 };

const DIFFERS = "An earlier import stored another value, which stays.";

const lengthOf = ({ runs, attachments }: Piece) =>
  sum(
    runs.flatMap(({ fields }) => PAYLOAD_FIELDS.map((field) => fields[field]?.text.length ?? 0)),
  ) + sum(attachments.map(({ data }) => data.length));

const scoringOf = ({ aggregation, parts, passMark }: Scoring) => [aggregation, parts, passMark];

/** Writes pieces in batches, and counts what they add. */
export class Store {
  readonly tally: Pick<ImportReport, "stored" | "existing" | "refused" | "refused_count"> = {
    stored: { traces: 0, runs: 0, feedback: 0, attachments: 0, composites: 0 },
    existing: 0,
    refused_count: 0,
    refused: [],
  };
  #pieces: Piece[] = [];
  #size = { items: 0, characters: 0 };
  /** By the database's clock. A run that it received since then is this import's own. */
  #began?: Instant;

  constructor(private readonly projectId: string) {}

  refuse(line: number, { subject, reason }: Pick<Refusal, "subject" | "reason">): void {
    if (this.tally.refused_count++ >= IMPORT_LIMITS.listedRefusals) return;
    this.tally.refused.push({ line, reason: subject ? `${subject}: ${reason}` : reason });
  }

  async add(piece: Piece): Promise<void> {
    for (const refusal of piece.refusals) this.refuse(piece.line, refusal);
    this.#pieces.push(piece);
    this.#size.items += 1 + piece.feedback.length;
    this.#size.characters += lengthOf(piece);
    if (this.#size.items >= BATCH.items || this.#size.characters >= BATCH.characters)
      await this.flush();
  }

  async addComposite(line: number, members: Members): Promise<void> {
    try {
      const definition = parse(
        compositeSchema,
        valuesOf(members, Object.keys(compositeSchema.shape)),
      );
      const held = (await loadScorebook(this.projectId)).composites.get(definition.name);
      if (held && isSameJson(scoringOf(held), scoringOf(definition))) return;
      if (held)
        throw conflict(`The project defines ${quoted(held.name)} otherwise, and keeps its own.`);
      await createComposite(this.projectId, definition);
      this.tally.stored.composites++;
    } catch (error) {
      if (!isUserError(error)) throw error;
      this.refuse(line, { subject: "Composite", reason: error.message });
    }
  }

  /** What the project has of these pieces, with whether it had that before this import. */
  async #known(pieces: Piece[]): Promise<Map<string, boolean>> {
    const [clock] = this.#began
      ? []
      : await rows<{ now: Instant }>(db(), sql`SELECT ${instant("now()::timestamptz(3)")} AS now`);
    this.#began ??= clock?.now;
    const sources = pieces.flatMap((piece) => piece.sourceId ?? []);
    const runIds = [...sources, ...pieces.flatMap((piece) => piece.runs.map((run) => run.id))];
    const feedbackIds = pieces.flatMap((piece) => piece.feedback.map((record) => record.id));
    const attached = pieces.flatMap((piece) => piece.attachments.map((file) => file.runId));
    const found = await rows<{ id: string; earlier: boolean }>(
      db(),
      sql`SELECT id::text, received_at < ${this.#began}::timestamptz AS earlier FROM runs
          WHERE id = ANY(${uuids(runIds)}) AND (project_id = ${this.projectId}::uuid) IS TRUE
          UNION ALL SELECT id::text, true FROM feedback WHERE id = ANY(${uuids(feedbackIds)})
          UNION ALL SELECT id::text, true FROM feedback
          WHERE run_id = ${this.projectId}::uuid AND id = ANY(${uuids(sources)})
          UNION ALL SELECT run_id || name, true FROM attachments WHERE run_id = ANY(${uuids(attached)})`,
    );
    return new Map(found.map(({ id, earlier }) => [id, earlier]));
  }

  async flush(): Promise<void> {
    const all = this.#pieces;
    this.#pieces = [];
    this.#size = { items: 0, characters: 0 };
    const known = await this.#known(all);
    const { tally } = this;
    tally.existing += all.filter(
      ({ runs: [run], sourceId }) =>
        run?.kind === "post" && (known.get(run.id) || known.has(sourceId ?? "")),
    ).length;

    const pieces = all.filter((piece) => !known.has(piece.sourceId ?? ""));
    const runs = pieces.flatMap((piece) =>
      piece.runs.filter((run) => !(piece.onlyIfNew && known.has(run.id))),
    );
    const feedback = pieces.flatMap((piece) => piece.feedback);
    const attachments = pieces.flatMap((piece) => piece.attachments);
    const refusals = await writeBatch({ runs, feedback, attachments, refusals: [] });

    const refused = new Map(refusals.map((refusal) => [refusal.item, refusal]));
    const isNew = (id: string) => !known.has(id) && !!known.set(id, false);
    for (const piece of pieces) {
      for (const { id, fields } of piece.runs) {
        const refusal = refused.get(fields);
        if (refusal) this.refuse(piece.line, { ...refusal, subject: "" });
        else if (isNew(id)) {
          tally.stored.runs++;
          if (!fields.parentId) tally.stored.traces++;
        }
      }
      if (piece.runs.some(({ fields }) => refused.has(fields))) continue;
      for (const record of piece.feedback) {
        const reason =
          refused.has(record) && (known.has(record.id) ? DIFFERS : refused.get(record)?.reason);
        if (reason) this.refuse(piece.line, { subject: `Score ${quoted(record.key)}`, reason });
        else if (isNew(record.id)) tally.stored.feedback++;
      }
      tally.stored.attachments += piece.attachments.filter(({ runId, name }) =>
        isNew(runId + name),
      ).length;
    }
  }
}
