import { Database } from "lucide-react";
import { useState } from "react";
import { Button, type ButtonProps } from "@/components/ui/button";
import { deferred } from "@/components/ui/deferred";
import type { AddProps } from "./add-dialog";

const AddDialog = deferred(async () => (await import("./add-dialog")).AddToDatasetDialog);

type AddToDatasetProps = Omit<AddProps, "onClose"> &
  Pick<ButtonProps, "variant" | "className" | "children">;

export function AddToDataset({
  variant,
  className,
  children = "Add to dataset",
  ...given
}: AddToDatasetProps) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button needs="editor" size="sm" {...{ variant, className }} onClick={() => setOpen(true)}>
        <Database /> {children}
      </Button>
      {open && <AddDialog {...given} onClose={() => setOpen(false)} />}
    </>
  );
}
