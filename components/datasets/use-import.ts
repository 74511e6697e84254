import { useQuery } from "@tanstack/react-query";
import { useId, useMemo } from "react";
import type { ActionResult } from "@/lib/platform/routes/action";
import type { ExampleImportOptions, ExampleImportReport } from "@/lib/wire/examples/options";
import { readTable } from "@/lib/wire/examples/read-table";
import { toExamples } from "@/lib/wire/examples/to-examples";

/** Reads the whole file in the browser, with the server's own reader, so the preview is exact. */
export function usePreview(file: File, { column, ...layout }: ExampleImportOptions) {
  const { data: table, error } = useQuery({
    queryKey: ["example-table", useId(), layout],
    queryFn: () => readTable(file, layout),
    staleTime: "static",
    structuralSharing: false,
    retry: false,
    gcTime: 0,
  });
  return { table, error, read: useMemo(() => table && toExamples(table, column), [table, column]) };
}

/** Answers as an action does. A real one could not take so large a body. */
export async function sendExamples(
  datasetId: string,
  file: File,
  { column, ...layout }: ExampleImportOptions,
): Promise<ActionResult<ExampleImportReport>> {
  const query = new URLSearchParams([
    ...Object.entries(layout).flatMap(([name, value]) => (value ? [[name, `${value}`]] : [])),
    ...column.map((choice) => ["column", choice.join("=")]),
  ]);
  const path = `/api/v1/datasets/${datasetId}/import?${query}`;
  const response = await fetch(path, { method: "POST", body: file });
  const reply = await response.json().catch(() => ({}));
  if (response.ok) return { ok: true, data: reply };
  return {
    ok: false,
    message: reply.detail ?? `The server answered ${response.status}.`,
    fields: {},
  };
}
