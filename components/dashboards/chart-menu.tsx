import { ArrowLeft, ArrowRight, Copy, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { deleteChartAction, duplicateChartAction } from "@/app/dashboards/actions";
import { useAction } from "@/components/data/use-action";
import { DeleteDialog } from "@/components/forms/delete-dialog";
import { Menu, MenuItem, MenuSeparator, MoreButton } from "@/components/ui/dropdown-menu";

interface ChartMenuProps {
  dashboardId: string;
  id: string;
  title: string;
  onEdit: () => void;
  /** Missing at that end of the dashboard. */
  onEarlier?: () => void;
  onLater?: () => void;
}

export function ChartMenu({ title, onEdit, onEarlier, onLater, ...ref }: ChartMenuProps) {
  const [deleting, setDeleting] = useState(false);
  const duplicate = useAction(duplicateChartAction);
  return (
    <>
      <Menu
        trigger={
          <MoreButton needs="editor" size="sm" className="w-7" label={`Actions for ${title}`} />
        }
      >
        <MenuItem onSelect={onEdit}>
          <Pencil /> Edit
        </MenuItem>
        <MenuItem onSelect={() => duplicate.mutate(ref)}>
          <Copy /> Duplicate
        </MenuItem>
        {onEarlier && (
          <MenuItem onSelect={onEarlier}>
            <ArrowLeft /> Move earlier
          </MenuItem>
        )}
        {onLater && (
          <MenuItem onSelect={onLater}>
            <ArrowRight /> Move later
          </MenuItem>
        )}
        <MenuSeparator />
        <MenuItem danger onSelect={() => setDeleting(true)}>
          <Trash2 /> Delete
        </MenuItem>
      </Menu>
      {deleting && (
        <DeleteDialog
          what={`“${title}”`}
          description="The chart leaves this dashboard. Runs and scores are kept."
          remove={() => deleteChartAction(ref)}
          onClose={() => setDeleting(false)}
        />
      )}
    </>
  );
}
