import { z } from "zod";
import { parse } from "@/lib/errors";
import { toUuid, uuidSchema } from "@/lib/ids";
import { type Batch, emptyBatch } from "@/lib/ingest/batch";
import { readItem } from "@/lib/ingest/refusals";
import { JsonText } from "@/lib/json/json-text";
import { type Members, valuesOf } from "@/lib/json/read";
import { exportedIdOf } from "@/lib/langsmith/exported-run";
import { readExportedFeedback, readExportedRun } from "@/lib/langsmith/read-exported-run";
import { checkFieldSize, toAttachment } from "@/lib/langsmith/read-run";
import { fromMicros } from "@/lib/time/instant";
import { type Cell, type Entry, quoted } from "./entry";
import { derivedId, RowIds } from "./ids";
import type { Plan } from "./plan";
import { readRow, timesOf } from "./read-row";

/** The writes that one entry of a file stands for. */
export interface Piece extends Batch {
  line: number;
  /** The id that the file gives. The project has it if the file is its own export. */
  sourceId?: string;
  /** A run that is there already is left as it is, so that it keeps the time it was given. */
  onlyIfNew?: boolean;
}

const attachmentSchema = z.object({
  run_id: uuidSchema,
  name: z.string(),
  content_type: z.string(),
  base64: z.string(),
});

export class PieceMaker {
  readonly #ids: RowIds;
  readonly #derive = (source: string) => derivedId(this.projectId, source);
  /** Rows without a time follow one another by a microsecond, which keeps the file's order. */
  readonly #now = Date.now() * 1000;
  #rows = 0;

  constructor(
    private readonly projectId: string,
    private readonly plan: Plan,
  ) {
    this.#ids = new RowIds(
      projectId,
      plan.columns.some(({ role }) => role === "parent_id"),
    );
  }

  make(entry: Entry): Piece {
    const piece: Piece = { ...emptyBatch(), line: entry.line };
    readItem(
      piece,
      () => ({ subject: "" }),
      () => {
        if (entry.kind === "row") this.#addRow(piece, entry.cells);
        if (entry.kind === "attachment") this.#addAttachment(piece, entry.members);
        if (entry.kind === "run") {
          piece.sourceId = exportedIdOf(entry.members);
          readExportedRun(piece, entry.members, this.projectId, this.#derive);
        }
        if (entry.kind === "feedback") {
          piece.sourceId = exportedIdOf(entry.members);
          piece.feedback.push(readExportedFeedback(entry.members, this.projectId, this.#derive));
        }
      },
    );
    return piece;
  }

  #addRow(piece: Piece, cells: Map<string, Cell>): void {
    const place = ++this.#rows;
    const row = readRow(cells, this.plan);
    const { inputs, outputs, error, extra } = row.fields;
    for (const json of [inputs, outputs, error, extra])
      checkFieldSize(Buffer.byteLength(json?.text ?? ""));
    const id = this.#ids.next(row);
    const parent = row.sourceParentId && this.#derive(row.sourceParentId);
    const fields = {
      ...row.fields,
      ...timesOf(row, fromMicros(this.#now + place)),
      name: row.fields.name ?? `Row ${place}`,
      parentId: parent === id ? undefined : parent,
    };
    piece.sourceId = toUuid(row.sourceId ?? "");
    piece.onlyIfNew = true;
    piece.runs.push({ kind: "post", id, project: { id: this.projectId }, fields });
    for (const { key, score, label } of row.scores) {
      const value = label === undefined ? undefined : JsonText.of(label);
      piece.feedback.push({
        id: this.#derive(`${id} ${key}`),
        runId: id,
        key,
        score,
        value,
        source: "api",
      });
      if (label === undefined) continue;
      const reason = `${quoted(label)} is not a number within ±1e15, so it is kept as a label.`;
      piece.refusals.push({ subject: `Score ${quoted(key)}`, reason, status: 422 });
    }
  }

  #addAttachment(piece: Piece, members: Members): void {
    const given = parse(attachmentSchema, valuesOf(members, Object.keys(attachmentSchema.shape)));
    const data = Buffer.from(given.base64, "base64");
    piece.sourceId = given.run_id;
    piece.attachments.push(
      toAttachment(this.#derive(given.run_id), given.name, given.content_type, data),
    );
  }
}
