import { Pencil, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { deleteDatasetAction } from "@/app/datasets/actions";
import { countOf } from "@/components/format/numbers";
import { DeleteDialog } from "@/components/forms/delete-dialog";
import { Menu, MenuItem, MenuSeparator, MoreButton } from "@/components/ui/dropdown-menu";
import { DATASETS_PATH } from "@/lib/query/datasets/paths";
import type { Dataset } from "@/lib/query/datasets/schema";
import { DatasetDialog } from "./dataset-dialog";

export function DatasetMenu({ dataset, ownPage }: { dataset: Dataset; ownPage?: boolean }) {
  const { id, name, exampleCount, experimentCount } = dataset;
  const router = useRouter();
  const [dialog, setDialog] = useState<"rename" | "delete">();
  const close = () => setDialog(undefined);
  const variant = ownPage ? "secondary" : "ghost";
  return (
    <>
      <Menu trigger={<MoreButton needs="editor" label={`Actions for ${name}`} variant={variant} />}>
        <MenuItem onSelect={() => setDialog("rename")}>
          <Pencil /> Rename
        </MenuItem>
        <MenuSeparator />
        <MenuItem danger onSelect={() => setDialog("delete")}>
          <Trash2 /> Delete
        </MenuItem>
      </Menu>
      {dialog === "rename" && <DatasetDialog saved={dataset} onClose={close} />}
      {dialog === "delete" && (
        <DeleteDialog
          what={`“${name}”`}
          description={`Its ${countOf(exampleCount, "example")}, its ${countOf(experimentCount, "experiment")} and its own evaluators are deleted with it. This cannot be undone.`}
          confirmLabel="Delete dataset"
          remove={() => deleteDatasetAction(id)}
          leavesPage={ownPage}
          onDeleted={() => ownPage && router.replace(DATASETS_PATH)}
          onClose={close}
        />
      )}
    </>
  );
}
