"use client";

import { useRouter } from "next/navigation";
import { RefusalNotice } from "@/components/refusals/refusal-notice";
import { RetentionButton } from "@/components/retention/retention-button";
import { PageHeader } from "@/components/shell/page";
import { PageTabs } from "@/components/shell/page-tabs";
import { CopyIdButton } from "@/components/ui/copy-button";
import type { Periods } from "@/lib/features/retention/schema";
import { datasetPath } from "@/lib/query/datasets/paths";
import { projectPath } from "@/lib/query/projects/paths";
import { datasetParents } from "./experiment-facts";
import { type NamedProject, ProjectMenu } from "./project-menu";

const TABS = [
  { segment: null, label: "Runs" },
  { segment: "threads", label: "Threads" },
  { segment: "evaluators", label: "Evaluators", covers: "composites" },
  { segment: "dashboard", label: "Dashboard" },
  { segment: "alerts", label: "Alerts" },
];

interface ProjectHeaderProps {
  project: NamedProject;
  /** Set for an experiment. */
  dataset?: NamedProject;
  retention: Periods | null;
}

export function ProjectHeader({ project, dataset, retention }: ProjectHeaderProps) {
  const router = useRouter();
  return (
    <PageHeader
      title={project.name}
      parents={dataset ? datasetParents(dataset) : [{ href: "/projects", label: "Tracing" }]}
      notice={<RefusalNotice projectId={project.id} />}
      actions={
        <>
          <RetentionButton projectId={project.id} periods={retention} />
          <ProjectMenu
            project={project}
            isExperiment={!!dataset}
            variant="secondary"
            onRenamed={() => router.refresh()}
            onDeleted={() => router.replace(dataset ? datasetPath(dataset.id) : "/projects")}
          />
        </>
      }
    >
      <CopyIdButton id={project.id} label="Copy project ID" />
      <PageTabs label="Project" base={projectPath(project.id)} tabs={TABS} />
    </PageHeader>
  );
}
