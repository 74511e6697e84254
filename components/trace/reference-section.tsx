import Link from "next/link";
import { Payload } from "@/components/payload/payload";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { examplePath } from "@/lib/query/datasets/paths";
import type { Example } from "@/lib/query/datasets/schema";
import { Nothing, Section } from "./section";

export function ReferenceSection({ example }: { example: Example }) {
  const outputs = example.outputs === "{}" ? null : example.outputs;
  const actions = (
    <>
      <Button asChild variant="ghost" size="sm" className="font-normal">
        <Link href={examplePath(example.datasetId, example.id)}>Open example</Link>
      </Button>
      {outputs && <CopyButton text={outputs} label="Copy reference answer" />}
    </>
  );
  return (
    <Section title="Reference answer" actions={actions}>
      {outputs ? (
        <Payload text={outputs} side="outputs" runType="chain" />
      ) : (
        <Nothing>The example had no reference answer when this ran.</Nothing>
      )}
    </Section>
  );
}
