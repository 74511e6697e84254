import { Download, FileJson, Sheet } from "lucide-react";
import { type RunSelection, selectionParams } from "@/components/charts/use-series";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/dropdown-menu";

const FORMATS = [
  {
    format: "csv",
    Icon: Sheet,
    name: "CSV",
    holds: "These rows and their scores, for a spreadsheet",
  },
  {
    format: "jsonl",
    Icon: FileJson,
    name: "JSONL",
    holds: "Runs, feedback and composites, to import again",
  },
];

/** The browser saves the stream itself, so an export of any size never passes through the page. */
function download(selection: RunSelection, format: string) {
  const params = Object.entries({
    project: selection.projectId,
    format,
    ...selectionParams(selection),
  });
  const link = document.createElement("a");
  link.href = `/api/v1/export?${new URLSearchParams(params.flatMap(([name, value]) => (value ? [[name, value]] : [])))}`;
  link.download = "";
  link.click();
}

export function ExportMenu({ selection }: { selection: RunSelection }) {
  return (
    <Menu
      trigger={
        <Button size="sm" variant="ghost">
          <Download /> Export
        </Button>
      }
    >
      {FORMATS.map(({ format, Icon, name, holds }) => (
        <MenuItem key={format} onSelect={() => download(selection, format)}>
          <Icon className="size-4" />
          <span className="py-1.5 pr-1">
            <span className="block font-medium">{name}</span>
            <span className="block text-muted-foreground text-xs">{holds}</span>
          </span>
        </MenuItem>
      ))}
    </Menu>
  );
}
