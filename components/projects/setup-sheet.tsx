import { Sheet, SheetBody } from "@/components/ui/sheet";
import { SetupGuide } from "./setup-guide";

export function SetupSheet({
  projectName,
  onClose,
}: {
  projectName?: string;
  onClose: () => void;
}) {
  return (
    <Sheet title="Set up tracing" className="w-180" onClose={onClose}>
      <SheetBody>
        <SetupGuide projectName={projectName} />
      </SheetBody>
    </Sheet>
  );
}
