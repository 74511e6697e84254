import { Download, FileJson, Sheet } from "lucide-react";
import { type RunSelection, selectionParams } from "@/components/charts/use-series";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/dropdown-menu";

const FORMATS = [
  { format: "csv", Icon: Sheet, name: "CSV" },
  { format: "jsonl", Icon: FileJson, name: "JSONL" },
] as const;

type Params = Record<string, string | null | undefined>;

/** The browser saves the stream itself, so an export of any size never passes through the page. */
function download(path: string, params: Params) {
  const given = Object.entries(params).flatMap(([name, value]) => (value ? [[name, value]] : []));
  const link = document.createElement("a");
  link.href = `${path}?${new URLSearchParams(given)}`;
  link.download = "";
  link.click();
}

interface FormatMenuProps {
  label: string;
  /** What a file of each format is good for. */
  holds: Record<(typeof FORMATS)[number]["format"], string>;
  path: string;
  /** Asked at the click, so that a period follows the clock. */
  params: () => Params;
}

export function FormatMenu({ label, holds, path, params }: FormatMenuProps) {
  return (
    <Menu
      trigger={
        <Button size="sm" variant="ghost">
          <Download /> {label}
        </Button>
      }
    >
      {FORMATS.map(({ format, Icon, name }) => (
        <MenuItem key={format} onSelect={() => download(path, { format, ...params() })}>
          <Icon className="size-4" />
          <span className="py-1.5 pr-1">
            <span className="block font-medium">{name}</span>
            <span className="block text-muted-foreground text-xs">{holds[format]}</span>
          </span>
        </MenuItem>
      ))}
    </Menu>
  );
}

const HOLDS = {
  csv: "These rows and their scores, for a spreadsheet",
  jsonl: "Runs, feedback and composites, to import again",
};

export function ExportMenu({ selection }: { selection: RunSelection }) {
  const params = () => ({ project: selection.projectId, ...selectionParams(selection) });
  return <FormatMenu label="Export" holds={HOLDS} path="/api/v1/export" params={params} />;
}
