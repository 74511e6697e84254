import { handOver, loadUsers, refuseIfNeeded } from "@/lib/features/names/users";
import { type Db, within } from "@/lib/platform/db/client";
import { lockComposite } from "./read";

export function deleteComposite(id: string, outer?: Db): Promise<void> {
  return within(outer, async (tx) => {
    const composite = await lockComposite(tx, id);
    const users = (await loadUsers(composite.projectId, tx))(composite.name);
    refuseIfNeeded(composite.name, users);
    await handOver(users, composite);
    await tx.composite.update({ where: { id: composite.id }, data: { deletedAt: new Date() } });
  });
}
