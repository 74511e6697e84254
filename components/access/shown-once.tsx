import { Button } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { Dialog, DialogFooter, type PanelProps } from "@/components/ui/dialog";

interface ShownOnceProps extends PanelProps {
  secret: string;
  copyLabel: string;
}

export function ShownOnce({ secret, copyLabel, ...props }: ShownOnceProps) {
  return (
    <Dialog className="w-130" {...props}>
      {/* Being a form keeps a stray click outside from closing it. */}
      <form
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          props.onClose();
        }}
      >
        <CodeBlock code={secret} copyLabel={copyLabel} />
        <DialogFooter>
          <Button type="submit" variant="primary" data-autofocus>
            Done
          </Button>
        </DialogFooter>
      </form>
    </Dialog>
  );
}

export function OneTimeLink({ link, ...props }: PanelProps & { link: string }) {
  return <ShownOnce secret={link} copyLabel="Copy link" {...props} />;
}
