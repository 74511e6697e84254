import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { cache, type ReactNode } from "react";
import { FollowRenames } from "@/components/names/follow-renames";
import { datasetParents, ExperimentFacts } from "@/components/projects/experiment-facts";
import { ProjectHeader } from "@/components/projects/project-header";
import { WhileProjectExists } from "@/components/projects/while-project-exists";
import { PageHeader, PageMain } from "@/components/shell/page";
import { InSection } from "@/components/shell/section";
import { KeyColors } from "@/components/ui/key-colors";
import { readPeriods } from "@/lib/features/retention/periods";
import { summaryScores } from "@/lib/query/datasets/experiments";
import { DATASETS_PATH } from "@/lib/query/datasets/paths";
import { standingOf } from "@/lib/query/datasets/standing";
import { findProject } from "@/lib/query/projects/read";
import { listKeysInOrder } from "@/lib/query/scores/key-order";

interface Props {
  params: Promise<{ id: string }>;
  children: ReactNode;
}

const loadProject = cache(findProject);

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const project = await loadProject((await params).id);
  if (!project) return { title: "Not found" };
  // Next expands these in a template, so a word joiner keeps them as the text that they are.
  const literal = project.name.replaceAll("%s", "%\u2060s").replaceAll("$", "$\u2060");
  return { title: { default: literal, template: `%s · ${literal} · Steelyard` } };
}

export default async function ProjectLayout({ params, children }: Props) {
  const project = (await loadProject((await params).id)) ?? notFound();
  const { id, name, kind } = project;
  const standing = await standingOf(project);
  return (
    <WhileProjectExists project={{ id, name }}>
      <FollowRenames projectId={id} />
      {standing && <InSection href={DATASETS_PATH} />}
      <KeyColors key={id} keys={await listKeysInOrder(id)}>
        {kind === "dataset" ? (
          <PageHeader title="Evaluators" parents={datasetParents({ id, name })} />
        ) : (
          <ProjectHeader
            project={{ id, name }}
            dataset={standing?.dataset}
            retention={await readPeriods(id)}
          />
        )}
        {standing && kind === "experiment" && (
          <ExperimentFacts {...standing} id={id} summaries={await summaryScores([id])} />
        )}
        <PageMain>{children}</PageMain>
      </KeyColors>
    </WhileProjectExists>
  );
}
