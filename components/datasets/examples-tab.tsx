import { ChevronLeft, ChevronRight, Database, Plus, SearchX, Upload } from "lucide-react";
import { parseAsBoolean, parseAsInteger, parseAsString, useQueryStates } from "nuqs";
import { useState } from "react";
import { useCan } from "@/components/access/person";
import { FormatMenu } from "@/components/export/export-menu";
import { SearchBox } from "@/components/filters/search-box";
import { countOf, formatCount } from "@/components/format/numbers";
import { Button, IconButton } from "@/components/ui/button";
import { deferred } from "@/components/ui/deferred";
import { EmptyState } from "@/components/ui/empty-state";
import { ErrorState } from "@/components/ui/error-state";
import { Select } from "@/components/ui/select";
import { TableFrame } from "@/components/ui/table";
import { distinct } from "@/lib/base/collections";
import type { Dataset } from "@/lib/query/datasets/schema";
import { ExampleSheet } from "./example-sheet";
import { ExampleTable } from "./example-table";
import { PickedExamples } from "./picked-examples";
import { useExamples } from "./use-datasets";

const ImportSheet = deferred(async () => (await import("./import-sheet")).ImportExamplesSheet);

const PARAMS = {
  search: parseAsString.withDefault(""),
  split: parseAsString,
  page: parseAsInteger.withDefault(1),
  example: parseAsString,
  import: parseAsBoolean.withDefault(false),
};
const NEW = "new";
/** No split's name is blank. */
const ALL = " ";

const HOLDS = {
  csv: "A column for each field, to edit and import again",
  jsonl: "An example on each line",
};

export function ExamplesTab({ dataset }: { dataset: Dataset }) {
  const datasetId = dataset.id;
  const mayEdit = useCan("editor");
  const [{ search, split, page: asked, example, import: importing }, setParams] =
    useQueryStates(PARAMS);
  const query = useExamples(dataset, { search, split, page: Math.max(1, asked) });
  const { examples, splits = [], total, page = 1, pages = 1 } = query.data ?? {};
  // Only rows on show count, so none is changed unseen.
  const [ticked, setTicked] = useState<string[]>([]);
  const picked = examples?.filter(({ id }) => ticked.includes(id)) ?? [];
  const known = splits.map(({ name }) => name);
  const isEmpty = total === 0 && !search && split === null;
  const close = () => void setParams({ example: null, import: null });
  const adding = (
    <>
      <Button needs="editor" onClick={() => setParams({ import: true })}>
        <Upload className="text-muted-foreground" /> Import
      </Button>
      <Button
        needs="editor"
        variant="primary"
        aria-label="New example"
        onClick={() => setParams({ example: NEW })}
      >
        <Plus /> Example
      </Button>
    </>
  );
  return (
    <>
      {!isEmpty && (
        <div className="flex shrink-0 flex-wrap items-center gap-2">
          <SearchBox value={search} onChange={(search) => setParams({ search, page: null })} />
          <Select
            aria-label="Split"
            className="max-w-48"
            value={split ?? ALL}
            onChange={(value) => setParams({ split: value === ALL ? null : value, page: null })}
            options={[
              { value: ALL, label: "All splits" },
              ...distinct([...known, split || []].flat()).map((name) => ({
                value: name,
                label: `${name} (${formatCount(splits.find((one) => one.name === name)?.count ?? 0)})`,
              })),
            ]}
          />
          <p className="mx-1 font-medium tabular-nums">
            {total !== undefined && countOf(total, "example")}
          </p>
          {picked.length > 0 && (
            <PickedExamples {...{ datasetId, picked, known }} onDone={() => setTicked([])} />
          )}
          <div className="ml-auto flex items-center gap-2">
            <FormatMenu
              label={split === null ? "Export all" : "Export split"}
              holds={HOLDS}
              path={`/api/v1/datasets/${datasetId}/export`}
              params={() => ({ split })}
            />
            {adding}
          </div>
        </div>
      )}
      <TableFrame>
        {query.isLoadingError ? (
          <ErrorState
            title="Examples could not be loaded"
            error={query.error}
            onRetry={query.refetch}
          />
        ) : isEmpty ? (
          <EmptyState
            icon={<Database />}
            title="No examples yet"
            description="An example is an input, with the answer that you hope for. Type one, import a CSV or JSONL file, or choose Add to dataset on a project's traces."
          >
            {adding}
          </EmptyState>
        ) : total === 0 ? (
          <EmptyState icon={<SearchX />} title="No examples match">
            <Button onClick={() => setParams({ search: null, split: null })}>
              Show all examples
            </Button>
          </EmptyState>
        ) : (
          <ExampleTable
            examples={examples}
            picked={picked.map(({ id }) => id)}
            onPick={mayEdit ? setTicked : undefined}
            onOpen={(id) => setParams({ example: id })}
          />
        )}
      </TableFrame>
      {pages > 1 && (
        <nav
          aria-label="Pages"
          className="flex shrink-0 items-center justify-end gap-2 tabular-nums"
        >
          <IconButton
            label="Previous page"
            disabled={page === 1}
            onClick={() => setParams({ page: page - 1 })}
          >
            <ChevronLeft />
          </IconButton>
          Page {formatCount(page)} of {formatCount(pages)}
          <IconButton
            label="Next page"
            disabled={page === pages}
            onClick={() => setParams({ page: page + 1 })}
          >
            <ChevronRight />
          </IconButton>
        </nav>
      )}
      {example && (example !== NEW || (mayEdit && !query.isPending)) && (
        <ExampleSheet
          key={example}
          {...{ datasetId, known }}
          id={example === NEW ? undefined : example}
          likeId={examples?.[0]?.id}
          onClose={close}
        />
      )}
      {importing && mayEdit && <ImportSheet datasetId={datasetId} onClose={close} />}
    </>
  );
}
