import Link from "next/link";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { toast } from "sonner";
import { addRunsAction } from "@/app/datasets/actions";
import { type RunSelection, selectionParams } from "@/components/charts/use-series";
import { useAction } from "@/components/data/use-action";
import { countOf, formatCount } from "@/components/format/numbers";
import { readCount } from "@/components/format/read-number";
import { nounOf } from "@/components/format/scope";
import { FormDialog } from "@/components/forms/form-dialog";
import { Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Select } from "@/components/ui/select";
import { TextField } from "@/components/ui/text-field";
import { datasetPath, examplePath } from "@/lib/query/datasets/paths";
import { useRunDraft } from "./run-draft";
import { SplitsField } from "./splits-field";
import { useDatasets, useExamples } from "./use-datasets";

export interface AddProps {
  runs: { runIds: string[]; note?: string } | { selection: RunSelection; total?: number };
  onClose: () => void;
}

const NEW = "new";
const FIRST_SIZE = 1000;

const REFERENCES = [
  { value: "output", label: "A reviewer's correction, or else the run's output" },
  { value: "correction", label: "A reviewer's correction, or else none" },
] as const;

export function AddToDatasetDialog({ runs, onClose }: AddProps) {
  const router = useRouter();
  const { data, error, isPending } = useDatasets();
  // The one that was last added to is most likely to be meant again.
  const datasets = data?.toSorted((a, b) => b.modifiedAt.localeCompare(a.modifiedAt)) ?? [];
  const [chosenId, setChosenId] = useState<string>();
  const datasetId = chosenId ?? datasets[0]?.id ?? NEW;
  const [name, setName] = useState("");
  const [splits, setSplits] = useState<string[]>([]);
  const [reference, setReference] = useState<(typeof REFERENCES)[number]["value"]>("output");
  const target = datasets.find(({ id }) => id === datasetId);
  const known =
    useExamples(target, { search: "", split: null, page: 1 }).data?.splits.map(
      ({ name }) => name,
    ) ?? [];
  const isPicked = "runIds" in runs;
  const [size, setSize] = useState(
    `${Math.min((!isPicked && runs.total) || FIRST_SIZE, FIRST_SIZE)}`,
  );
  const onlyId = isPicked && runs.runIds.length === 1 ? runs.runIds[0] : undefined;
  const draft = useRunDraft(onlyId, isPicked ? runs.note : undefined);

  const add = useAction(addRunsAction, {
    inlineError: true,
    onSuccess({ datasetId, name, added, present, empty }) {
      // What was typed stays on screen, beside a link to the example that it was meant for.
      if (onlyId && present > 0) return;
      const notes = [
        present > 0 && `${formatCount(present)} already in it.`,
        empty > 0 && `${formatCount(empty)} left out for having no input.`,
      ];
      const open = () => router.push(`${datasetPath(datasetId)}?tab=examples`);
      toast.success(
        added > 0
          ? `Added ${countOf(added, "example")} to ${name}`
          : "There was nothing new to add",
        {
          description: notes.filter(Boolean).join(" "),
          action: { label: "Open", onClick: open },
        },
      );
      onClose();
    },
  });

  function toRuns() {
    if (isPicked)
      return onlyId ? draft.check() : ({ kind: "picked", runIds: runs.runIds } as const);
    const { projectId } = runs.selection;
    return {
      kind: "newest",
      projectId,
      selection: selectionParams(runs.selection),
      size: readCount(size),
    } as const;
  }

  function submit() {
    const sent = toRuns();
    const dataset = datasetId === NEW ? { name } : { id: datasetId };
    if (sent) add.mutate({ dataset, runs: sent, splits, trustsOutputs: reference === "output" });
  }

  if (isPending) return null;
  const errors = add.error?.fields ?? {};
  const twinId = onlyId && add.data?.datasetId === datasetId && add.data.presentId;
  return (
    <FormDialog
      title={
        isPicked && !onlyId
          ? `Add ${countOf(runs.runIds.length, "run")} to a dataset`
          : "Add to a dataset"
      }
      submitLabel="Add"
      className={onlyId ? "top-[8vh] max-h-[84vh] w-160" : "w-120"}
      action={add}
      fields={["name", "dataset.name", "runs.size"]}
      onSubmit={submit}
      onClose={onClose}
    >
      {(datasets.length > 0 || error) && (
        <Field label="Dataset" error={error?.message}>
          {(control) => (
            <Select
              {...control}
              value={datasetId}
              onChange={setChosenId}
              options={[
                ...datasets.map(({ id, name }) => ({ value: id, label: name })),
                { value: NEW, label: "New dataset…" },
              ]}
            />
          )}
        </Field>
      )}
      {datasetId === NEW && (
        <TextField
          label="Name of the new dataset"
          error={errors.name ?? errors["dataset.name"]}
          data-autofocus
          placeholder="Hard questions"
          value={name}
          onChange={setName}
        />
      )}
      {!isPicked && (
        <TextField
          label="How many"
          hint={`The newest ${nounOf(runs.selection.scope)}s that match. Any that the dataset has are not added again.`}
          error={errors["runs.size"]}
          inputMode="numeric"
          value={size}
          onChange={setSize}
        />
      )}
      {onlyId ? (
        draft.fields
      ) : (
        <Field label="Reference answer" hint="You can edit each one in the dataset.">
          {(control) => (
            <Select {...control} options={REFERENCES} value={reference} onChange={setReference} />
          )}
        </Field>
      )}
      <SplitsField value={splits} known={known} onChange={setSplits} />
      {twinId && (
        <Notice role="alert">
          <p>This dataset already has this run, so nothing was added or changed.</p>
          <Link
            href={examplePath(datasetId, twinId)}
            target="_blank"
            className="self-start underline"
          >
            Open its example
          </Link>
        </Notice>
      )}
    </FormDialog>
  );
}
