import { transaction } from "@/lib/db/client";
import { conflict } from "@/lib/errors";
import { loadScorebook } from "@/lib/scores/scorebook";
import { lockComposite, usersOf } from "./read";

export function deleteComposite(id: string): Promise<void> {
  return transaction(async (tx) => {
    const composite = await lockComposite(tx, id);
    const users = usersOf(await loadScorebook(composite.projectId, tx), composite.name);
    if (users.length > 0) {
      const names = users.map((user) => user.name).join(", ");
      throw conflict(`${composite.name} is a part of ${names}. Remove it there first.`);
    }
    await tx.composite.update({ where: { id: composite.id }, data: { deletedAt: new Date() } });
  });
}
