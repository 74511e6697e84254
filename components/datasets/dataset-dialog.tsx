import { useRouter } from "next/navigation";
import { saveDatasetAction } from "@/app/datasets/actions";
import { useAction } from "@/components/data/use-action";
import { FormDialog } from "@/components/forms/form-dialog";
import { useDraft } from "@/components/forms/use-draft";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { TextField } from "@/components/ui/text-field";
import { datasetPath } from "@/lib/query/datasets/paths";
import type { Dataset } from "@/lib/query/datasets/schema";

const toDraft = (saved?: Dataset) => ({
  name: saved?.name ?? "",
  description: saved?.description ?? "",
});

export function DatasetDialog({ saved, onClose }: { saved?: Dataset; onClose: () => void }) {
  const router = useRouter();
  const { draft, base, change, rebase, conflict } = useDraft(saved, toDraft);
  const save = useAction(saveDatasetAction, {
    inlineError: true,
    onConflict: rebase,
    onSuccess: ({ id }) => (saved ? onClose() : router.push(datasetPath(id))),
  });
  const errors = save.error?.fields ?? {};
  return (
    <FormDialog
      title={saved ? "Rename dataset" : "New dataset"}
      submitLabel={saved ? "Save" : "Create"}
      action={{ ...save, isPending: save.isPending || save.isSuccess }}
      fields={["name", "description"]}
      conflict={conflict}
      onSubmit={() => save.mutate({ id: saved?.id, base, ...draft })}
      onClose={onClose}
    >
      <TextField
        label="Name"
        hint={saved && "Code that names this dataset must use the new name."}
        error={errors.name}
        data-autofocus
        value={draft.name}
        placeholder="Hard questions"
        onChange={(name) => change({ name })}
      />
      <Field label="Description" error={errors.description}>
        {(control) => (
          <Textarea
            {...control}
            placeholder="Optional"
            value={draft.description}
            onChange={({ target }) => change({ description: target.value })}
          />
        )}
      </Field>
    </FormDialog>
  );
}
