import { v7 as uuid } from "uuid";
import { type Db, transaction } from "@/lib/db/client";
import { rows, sql } from "@/lib/db/sql";
import { invalid, parse } from "@/lib/errors";
import { isSameJson } from "@/lib/json/same";
import { lockProject } from "@/lib/projects/lock";
import { loadScorebook, type Scorebook } from "@/lib/scores/scorebook";
import { flattener, type LinearForm } from "./linear-form";
import { getComposite, lockComposite } from "./read";
import { renameInEvaluators, renameInParts } from "./rename";
import { type Composite, type CompositeDefinition, compositeSchema } from "./schema";

type Draft = CompositeDefinition & Pick<Composite, "id" | "projectId" | "version">;

async function checkName(tx: Db, book: Scorebook, { projectId, name }: Draft): Promise<void> {
  if (book.composites.has(name)) throw invalid("name", "Another composite has this name.");
  if (!book.keys.has(name)) return;
  const used = await rows(
    tx,
    sql`SELECT 1 AS used FROM feedback f JOIN runs r ON r.id = f.run_id
        WHERE f.key = ${name} AND f.deleted_at IS NULL AND r.project_id = ${projectId}::uuid LIMIT 1`,
  );
  if (used.length > 0) throw invalid("name", "This project has feedback under that key.");
}

/** Nesting multiplies weights, and PostgreSQL raises an error where a float overflows. */
function isComputable({ coefficients, constant }: LinearForm): boolean {
  const sizes = [...coefficients.values(), constant].map(Math.abs);
  return sizes.every((size) => size === 0 || (size > 1e-150 && size < 1e60));
}

export function checkNesting(all: CompositeDefinition[]): void {
  const formOf = flattener(new Map(all.map((composite) => [composite.name, composite])));
  const extreme = all.find(({ name }) => !isComputable(formOf(name)));
  if (extreme) throw invalid("parts", `The weights of ${extreme.name} multiply out too far.`);
}

const definitionOf = ({ name, aggregation, parts, passMark = null }: CompositeDefinition) => ({
  name,
  aggregation,
  parts,
  passMark,
});

async function saveVersion(tx: Db, draft: Draft): Promise<void> {
  const { id, projectId } = draft;
  const definition = definitionOf(draft);
  const version = draft.version + 1;
  await tx.composite.upsert({
    where: { id },
    create: { id, projectId, version, ...definition },
    update: { version, modifiedAt: new Date(), ...definition },
  });
  await tx.compositeVersion.create({ data: { compositeId: id, version, definition } });
}

async function save(tx: Db, draft: Draft, current?: Composite): Promise<Composite> {
  const book = await loadScorebook(draft.projectId, tx);
  const renamed = draft.name !== current?.name;
  if (renamed) await checkName(tx, book, draft);
  const changed = [
    draft,
    ...(current && renamed ? renameInParts(book, current.name, draft.name) : []),
  ];
  const others = [...book.composites.values()].filter(
    ({ id }) => !changed.some((c) => c.id === id),
  );
  checkNesting([...changed, ...others]);
  for (const composite of changed) await saveVersion(tx, composite);
  if (current && renamed) await renameInEvaluators(tx, current);
  return getComposite(draft.id, tx);
}

export async function createComposite(
  projectId: string,
  input: CompositeDefinition,
): Promise<Composite> {
  const definition = parse(compositeSchema, input);
  return transaction(async (tx) => {
    await lockProject(tx, projectId);
    return save(tx, { ...definition, id: uuid(), projectId, version: 0 });
  });
}

/** Writes one row: scores are computed when read, so all history follows at once. */
export async function updateComposite(id: string, input: CompositeDefinition): Promise<Composite> {
  const definition = parse(compositeSchema, input);
  return transaction(async (tx) => {
    const current = await lockComposite(tx, id);
    if (isSameJson(definitionOf(definition), definitionOf(current))) return current;
    return save(tx, { ...current, ...definitionOf(definition) }, current);
  });
}
