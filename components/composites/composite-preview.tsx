import type { Formula } from "@/lib/composites/schema";
import { CoverageNote } from "./coverage-note";

/** What an unsaved formula would do to the project's runs. */
export function CompositePreview({ projectId, formula }: { projectId: string; formula: Formula }) {
  return (
    <section aria-label="Coverage" className="flex flex-col gap-1.5">
      <h3 className="font-medium">Coverage</h3>
      <CoverageNote projectId={projectId} keys={formula.parts.map(({ key }) => key)} />
    </section>
  );
}
