import { ListTree } from "lucide-react";
import Link from "next/link";
import { MISSING } from "@/components/format/numbers";
import { TimeAgo } from "@/components/format/time";
import { Badge } from "@/components/ui/badge";
import { Checkbox } from "@/components/ui/checkbox";
import { SkeletonRows, Table, Td, Th, Tr } from "@/components/ui/table";
import type { ExamplePage } from "./use-datasets";

interface ExampleTableProps {
  examples?: ExamplePage["examples"];
  picked: string[];
  /** Missing for someone who may only read. */
  onPick?: (ids: string[]) => void;
  onOpen: (id: string) => void;
}

export function ExampleTable({ examples, picked, onPick, onOpen }: ExampleTableProps) {
  const ids = examples?.map(({ id }) => id) ?? [];
  const isAll = picked.length === ids.length;
  return (
    <Table aria-label="Examples" className="min-w-180 table-fixed">
      <thead>
        <tr>
          {onPick && (
            <Th className="w-10">
              <Checkbox
                aria-label="Select this page"
                checked={picked.length > 0 && (isAll || "indeterminate")}
                onCheckedChange={() => onPick(isAll ? [] : ids)}
              />
            </Th>
          )}
          <Th>Input</Th>
          <Th>Reference answer</Th>
          <Th className="w-40">Splits</Th>
          <Th className="w-32">Source</Th>
          <Th className="w-36">Changed</Th>
        </tr>
      </thead>
      <tbody>
        {!examples && <SkeletonRows columns={onPick ? 6 : 5} />}
        {examples?.map(({ id, input, reference, splits, link, modifiedAt }) => (
          <Tr key={id} className="relative">
            {onPick && (
              <Td>
                <Checkbox
                  className="z-1"
                  aria-label={`Select ${input}`}
                  checked={picked.includes(id)}
                  onCheckedChange={(checked) =>
                    onPick(checked ? [...picked, id] : picked.filter((other) => other !== id))
                  }
                />
              </Td>
            )}
            <Td>
              <button
                type="button"
                className="block w-full truncate rounded-sm text-left after:absolute after:inset-0 hover:text-accent"
                onClick={() => onOpen(id)}
              >
                {input || "No input"}
              </button>
            </Td>
            <Td className="truncate text-muted-foreground">{reference || MISSING}</Td>
            <Td className="space-x-1 truncate">
              {splits.map((name) => (
                <Badge key={name}>{name}</Badge>
              ))}
            </Td>
            <Td className="text-muted-foreground">
              {link?.path ? (
                <Link
                  href={link.path}
                  prefetch={false}
                  className="relative inline-flex items-center gap-1.5 rounded-sm align-top hover:text-accent"
                >
                  <ListTree /> Trace
                </Link>
              ) : link ? (
                "Trace deleted"
              ) : (
                MISSING
              )}
            </Td>
            <Td className="text-muted-foreground">
              <TimeAgo value={modifiedAt} />
            </Td>
          </Tr>
        ))}
      </tbody>
    </Table>
  );
}
