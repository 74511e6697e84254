import type { ReactNode } from "react";
import { ActionsTh, Table, TableFrame, Th } from "@/components/ui/table";

interface SettingsSectionProps {
  title: string;
  text: ReactNode;
  action?: ReactNode;
  children?: ReactNode;
}

export function SettingsSection({ title, text, action, children }: SettingsSectionProps) {
  return (
    <section className="flex flex-col gap-3">
      <div className="flex items-end justify-between gap-6">
        <div className="wrap-anywhere">
          <h2 className="font-semibold text-base">{title}</h2>
          <p className="text-muted-foreground">{text}</p>
        </div>
        {action}
      </div>
      {children}
    </section>
  );
}

interface SettingsTableProps {
  /** Each heading with its width. A narrow column for a row's actions follows. */
  columns: Record<string, string>;
  children: ReactNode;
}

export function SettingsTable({ columns, children }: SettingsTableProps) {
  return (
    <TableFrame>
      <Table className="table-fixed">
        <thead>
          <tr>
            {Object.entries(columns).map(([heading, width]) => (
              <Th key={heading} className={width}>
                {heading}
              </Th>
            ))}
            <ActionsTh className="w-12" />
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </Table>
    </TableFrame>
  );
}
