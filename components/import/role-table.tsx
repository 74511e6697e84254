import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { type Option, Select } from "@/components/ui/select";
import { SkeletonRows, Table, TableFrame, Td, Th, Tr } from "@/components/ui/table";

interface RoleTableProps<Role extends string> {
  /** Missing while the file is read. */
  columns?: { name: string; label?: ReactNode; role: Role; values?: string[] }[];
  options: Option<Role>[];
  valuesHeading?: string;
  onChoose: (name: string, role: Role) => void;
}

/** A file's columns, each with a choice of what it becomes. */
export function RoleTable<Role extends string>(props: RoleTableProps<Role>) {
  const { columns, options, valuesHeading = "First values", onChoose } = props;
  return (
    <TableFrame>
      <Table aria-label="Columns" className="table-fixed">
        <thead>
          <tr>
            <Th className="w-64">Column</Th>
            <Th className="w-46">Read as</Th>
            <Th>{valuesHeading}</Th>
          </tr>
        </thead>
        <tbody>
          {!columns && <SkeletonRows columns={3} />}
          {columns?.map(({ name, label = name, role, values }) => (
            <Tr key={name}>
              <Td
                title={name}
                className={cn(
                  "truncate font-medium",
                  role === "skip" && "text-muted-foreground line-through",
                )}
              >
                {label}
              </Td>
              <Td>
                <Select
                  aria-label={`Read ${name} as`}
                  className="h-7 w-full"
                  value={role}
                  onChange={(chosen) => onChoose(name, chosen)}
                  options={options}
                />
              </Td>
              <Td
                title={values?.join("\n")}
                className="truncate text-muted-foreground tabular-nums"
              >
                {values?.join(" · ") || "No values"}
              </Td>
            </Tr>
          ))}
        </tbody>
      </Table>
    </TableFrame>
  );
}
