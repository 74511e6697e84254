import { Copy, FolderInput, Pencil, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { deleteDashboardAction, duplicateDashboardAction } from "@/app/dashboards/actions";
import { useAction } from "@/components/data/use-action";
import { DeleteDialog } from "@/components/forms/delete-dialog";
import { Menu, MenuItem, MenuSeparator, MoreButton } from "@/components/ui/dropdown-menu";
import { dashboardPath } from "@/lib/features/dashboards/schema";
import { CopyDashboard } from "./copy-dashboard";
import { DashboardNameDialog } from "./dashboard-name-dialog";

interface DashboardMenuProps {
  id: string;
  name: string;
  /** On the dashboard's own page, and not in a list. */
  ownPage?: boolean;
}

export function DashboardMenu({ id, name, ownPage }: DashboardMenuProps) {
  const router = useRouter();
  const [dialog, setDialog] = useState<"rename" | "copy" | "delete">();
  const close = () => setDialog(undefined);
  const duplicate = useAction(duplicateDashboardAction, {
    leavesPage: ownPage,
    onSuccess: (copy) => ownPage && router.push(dashboardPath(copy.id)),
  });
  return (
    <>
      <Menu
        trigger={
          <MoreButton
            needs="editor"
            label={`Actions for ${name}`}
            variant={ownPage ? "secondary" : "ghost"}
          />
        }
      >
        <MenuItem onSelect={() => setDialog("rename")}>
          <Pencil /> Rename
        </MenuItem>
        <MenuItem onSelect={() => duplicate.mutate(id)}>
          <Copy /> Duplicate
        </MenuItem>
        <MenuItem onSelect={() => setDialog("copy")}>
          <FolderInput /> Copy to project
        </MenuItem>
        <MenuSeparator />
        <MenuItem danger onSelect={() => setDialog("delete")}>
          <Trash2 /> Delete
        </MenuItem>
      </Menu>
      {dialog === "rename" && <DashboardNameDialog id={id} name={name} onClose={close} />}
      {dialog === "copy" && <CopyDashboard id={id} onClose={close} />}
      {dialog === "delete" && (
        <DeleteDialog
          what={`“${name}”`}
          description="Its charts go with it. Runs and scores are kept."
          remove={() => deleteDashboardAction(id)}
          leavesPage={ownPage}
          onDeleted={() => ownPage && router.replace("/dashboards")}
          onClose={close}
        />
      )}
    </>
  );
}
