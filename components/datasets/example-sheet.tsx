import { ListTree } from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import { saveExampleAction } from "@/app/datasets/actions";
import { useCan } from "@/components/access/person";
import { useAction } from "@/components/data/use-action";
import { ConflictNotice } from "@/components/forms/conflict-notice";
import { SheetForm } from "@/components/forms/sheet-form";
import { useDraft } from "@/components/forms/use-draft";
import { Button } from "@/components/ui/button";
import { ErrorState } from "@/components/ui/error-state";
import { FieldError } from "@/components/ui/field";
import { Sheet, SheetBody } from "@/components/ui/sheet";
import { Skeleton } from "@/components/ui/skeleton";
import { blankLike, toJson, toText, whyNotObject } from "./object-draft";
import { ObjectField } from "./object-field";
import { SplitsField } from "./splits-field";
import { type OpenExample, useExample } from "./use-datasets";

interface FormProps {
  datasetId: string;
  /** The dataset's splits. */
  known: string[];
  onClose: () => void;
}

/** `like` lends a new example the names of its fields. */
function ExampleForm(props: FormProps & { saved?: OpenExample; like?: OpenExample }) {
  const { datasetId, known, saved, like, onClose } = props;
  const toDraft = (example?: OpenExample) => ({
    inputs: example ? toText(example.inputs) : blankLike(like?.inputs, "question"),
    outputs: toText(example?.outputs ?? null) || blankLike(like?.outputs, "answer"),
    metadata: toText(example?.metadata ?? null),
    splits: JSON.stringify(example?.splits ?? []),
  });
  const wording = { outputs: { label: "reference answer" } };
  const { draft, base, change, rebase, conflict } = useDraft(saved, toDraft, wording);
  const readOnly = !useCan("editor");
  const [isChecked, setChecked] = useState(false);
  const save = useAction(saveExampleAction, {
    inlineError: true,
    onSuccess: onClose,
    onConflict: rebase,
  });
  const inputs = toJson(draft.inputs, base?.inputs);
  const splits: string[] = JSON.parse(draft.splits);
  const faults = {
    inputs: inputs === null ? "Enter an input." : whyNotObject(draft.inputs),
    outputs: whyNotObject(draft.outputs),
    metadata: whyNotObject(draft.metadata),
  };
  const fieldOf = (name: keyof typeof faults) => ({
    readOnly,
    value: draft[name],
    error: isChecked ? faults[name] : undefined,
    onChange: (text: string) => change({ [name]: text }),
  });

  function submit() {
    setChecked(true);
    if (inputs === null || Object.values(faults).some(Boolean)) return;
    const outputs = toJson(draft.outputs, base?.outputs);
    const metadata = toJson(draft.metadata, base?.metadata);
    save.mutate({ datasetId, id: saved?.id, base, inputs, outputs, metadata, splits });
  }

  const body = (
    <SheetBody className="flex flex-col gap-5 *:shrink-0">
      <ConflictNotice conflict={conflict} />
      <ObjectField label="Inputs" {...fieldOf("inputs")} />
      <ObjectField
        label="Reference answer"
        hint="What a good answer is. Evaluators can read it, and it may be left empty."
        {...fieldOf("outputs")}
      />
      <ObjectField label="Metadata" {...fieldOf("metadata")} />
      <SplitsField
        {...{ known, readOnly }}
        value={splits}
        onChange={(next) => change({ splits: JSON.stringify(next) })}
      />
    </SheetBody>
  );
  if (readOnly) return body;
  return (
    <SheetForm
      submitLabel={saved ? "Save" : "Add"}
      pending={save.isPending}
      status={<FieldError>{save.error?.current ? undefined : save.error?.message}</FieldError>}
      onSubmit={submit}
      onClose={onClose}
    >
      {body}
    </SheetForm>
  );
}

/** Without an `id` it adds one, with fields like those of the example `likeId`. */
export function ExampleSheet({
  id,
  likeId,
  ...form
}: FormProps & { id?: string; likeId?: string }) {
  // Latched, so that a list which changes behind the sheet does not start the form again.
  const [readId] = useState(id ?? likeId);
  const { data, error, isLoading, refetch } = useExample(form.datasetId, readId);
  const link = id ? data?.link : undefined;
  const description = link && !link.path ? "The trace that it came from was deleted." : undefined;
  return (
    <Sheet
      title={id ? "Example" : "New example"}
      description={description}
      actions={
        link?.path && (
          <Button asChild size="sm">
            <Link href={link.path} prefetch={false}>
              <ListTree className="text-muted-foreground" /> Source trace
            </Link>
          </Button>
        )
      }
      onClose={form.onClose}
    >
      {isLoading ? (
        <Skeleton className="m-5 h-40" />
      ) : id && !data && error ? (
        <ErrorState title="This example could not be loaded" error={error} onRetry={refetch} />
      ) : (
        <ExampleForm {...form} saved={id ? data : undefined} like={data} />
      )}
    </Sheet>
  );
}
