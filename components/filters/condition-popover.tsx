import { type ReactElement, useState } from "react";
import { Popover, PopoverContent, PopoverTrigger } from "@/components/ui/popover";
import { ConditionEditor, type ConditionEditorProps } from "./condition-editor";

function focusValue(event: Event) {
  if (!(event.target instanceof HTMLElement)) return;
  const value = event.target.querySelector<HTMLInputElement>("[data-autofocus]");
  if (!value) return;
  event.preventDefault();
  value.focus();
  value.select();
}

export function ConditionPopover({
  children,
  onApply,
  ...props
}: ConditionEditorProps & { children: ReactElement }) {
  const [open, setOpen] = useState(false);
  return (
    <Popover open={open} onOpenChange={setOpen}>
      <PopoverTrigger asChild>{children}</PopoverTrigger>
      <PopoverContent aria-label="Filter" className="w-96" onOpenAutoFocus={focusValue}>
        <ConditionEditor
          {...props}
          onApply={(conditions) => {
            setOpen(false);
            onApply(conditions);
          }}
        />
      </PopoverContent>
    </Popover>
  );
}
