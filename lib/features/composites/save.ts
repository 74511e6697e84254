import { v7 as uuid } from "uuid";
import { type Base, refuseIfChanged } from "@/lib/base/edits";
import { invalid, parse } from "@/lib/base/errors";
import { isSameJson } from "@/lib/base/json/same";
import { describeUsers } from "@/lib/features/names/schema";
import { handOver, loadUsers } from "@/lib/features/names/users";
import { type Db, within } from "@/lib/platform/db/client";
import { lockProject } from "@/lib/query/projects/lock";
import { ownerFor, projectsScoredAs } from "@/lib/query/projects/scorer";
import {
  type Composite,
  type CompositeDefinition,
  type CompositeInput,
  compositeSchema,
  definitionOf,
  KEY_HAS_FEEDBACK,
} from "@/lib/query/scores/composite";
import { loadScorebook, type Scorebook } from "@/lib/query/scores/scorebook";
import { checkNesting } from "./nesting";
import { getComposite, lockComposite } from "./read";
import { renameInParts } from "./rename";

type Draft = CompositeDefinition & Pick<Composite, "id" | "projectId" | "version">;

export interface SaveOptions {
  base?: Base;
  /** Takes the name although it has feedback. That stays on its runs, and no longer counts. */
  takeOver?: boolean;
  /** A transaction to be a step of. */
  outer?: Db;
}

/** Checks a name that is new to the composite, and has what uses the old one follow it. */
async function takeName(tx: Db, book: Scorebook, draft: Draft & SaveOptions, current?: Composite) {
  const { projectId, name, takeOver } = draft;
  if (book.composites.has(name)) throw invalid("name", "Another composite has this name.");
  const usersOf = await loadUsers(projectId, tx);
  const writers = usersOf(name).filter(({ use }) => use === "writes");
  if (writers.length > 0) {
    throw invalid("name", `This key is written by ${describeUsers(writers)}. Choose another name.`);
  }
  // It would hide that feedback in the experiments that it scores, too.
  const used = { key: name, erasingFrom: null, OR: [{ hasValues: true }, { hasLabels: true }] };
  const where = { ...used, projectId: { in: await projectsScoredAs(projectId, tx) } };
  if (!takeOver && (await tx.scoreKey.count({ where }))) throw invalid("name", KEY_HAS_FEEDBACK);
  if (current) await handOver(usersOf(current.name), current, name);
}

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

async function save(tx: Db, draft: Draft & SaveOptions, current?: Composite): Promise<Composite> {
  const book = await loadScorebook(draft.projectId, tx);
  const renamed = draft.name !== current?.name;
  if (renamed) await takeName(tx, book, draft, current);
  const changed = [
    draft,
    ...(current && renamed ? renameInParts(book, current.name, draft.name) : []),
  ];
  const others = [...book.composites.values()].filter(
    ({ id }) => !changed.some((c) => c.id === id),
  );
  checkNesting([...changed, ...others]);
  for (const composite of changed) await saveVersion(tx, composite);
  return getComposite(draft.id, tx);
}

export async function createComposite(
  projectId: string,
  input: CompositeInput,
  { takeOver, outer }: SaveOptions = {},
): Promise<Composite> {
  const definition = parse(compositeSchema, input);
  return within(outer, async (tx) => {
    const owner = await ownerFor(projectId, tx);
    await lockProject(tx, owner);
    return save(tx, { ...definition, id: uuid(), projectId: owner, version: 0, takeOver });
  });
}

/** Writes one row: scores are computed when read, so all history follows at once. */
export async function updateComposite(
  id: string,
  input: CompositeInput,
  { base, takeOver, outer }: SaveOptions = {},
): Promise<Composite> {
  const definition = parse(compositeSchema, input);
  return within(outer, async (tx) => {
    const current = await lockComposite(tx, id);
    if (isSameJson(definitionOf(definition), definitionOf(current))) return current;
    refuseIfChanged(base, definitionOf(current));
    return save(tx, { ...current, ...definitionOf(definition), takeOver }, current);
  });
}
