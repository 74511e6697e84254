import type { Formula } from "@/lib/composites/schema";
import { CoverageNote } from "./coverage-note";
import { FormulaView } from "./formula-view";

/** What an unsaved formula would do. */
export function CompositePreview({ projectId, formula }: { projectId: string; formula: Formula }) {
  return (
    <>
      <section aria-label="Formula" className="flex flex-col gap-1.5">
        <h3 className="font-medium">Formula</h3>
        <FormulaView
          formula={formula}
          className="rounded-lg border bg-subtle px-3.5 py-3 text-xs leading-5"
        />
      </section>
      <section aria-label="Coverage" className="flex flex-col gap-1.5">
        <h3 className="font-medium">Coverage</h3>
        <CoverageNote projectId={projectId} keys={formula.parts.map(({ key }) => key)} />
      </section>
    </>
  );
}
