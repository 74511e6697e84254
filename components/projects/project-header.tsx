"use client";

import Link from "next/link";
import { useRouter, useSelectedLayoutSegment } from "next/navigation";
import { RefusalNotice } from "@/components/refusals/refusal-notice";
import { RetentionButton } from "@/components/retention/retention-button";
import { PageHeader } from "@/components/shell/page";
import { CopyButton } from "@/components/ui/copy-button";
import { projectPath } from "@/lib/projects/paths";
import type { Periods } from "@/lib/retention/schema";
import { type NamedProject, ProjectMenu } from "./project-menu";

const TABS = [
  { segment: null, label: "Runs" },
  { segment: "threads", label: "Threads" },
  { segment: "evaluators", label: "Evaluators" },
  { segment: "dashboard", label: "Dashboard" },
  { segment: "alerts", label: "Alerts" },
];

interface ProjectHeaderProps {
  project: NamedProject;
  retention: Periods | null;
}

export function ProjectHeader({ project, retention }: ProjectHeaderProps) {
  const router = useRouter();
  const section = useSelectedLayoutSegment();
  const current = section === "composites" ? "evaluators" : section;
  const base = projectPath(project.id);
  return (
    <PageHeader
      title={project.name}
      parents={[{ href: "/projects", label: "Tracing" }]}
      notice={<RefusalNotice projectId={project.id} />}
      actions={
        <>
          <RetentionButton projectId={project.id} periods={retention} />
          <ProjectMenu
            project={project}
            variant="secondary"
            onRenamed={() => router.refresh()}
            onDeleted={() => router.replace("/projects")}
          />
        </>
      }
    >
      <CopyButton
        text={project.id}
        label="Copy project ID"
        className="h-6 w-auto gap-1 rounded-full bg-muted px-2 text-2xs [&>svg]:size-3"
      >
        ID
      </CopyButton>
      <nav aria-label="Project" className="ml-5 flex shrink-0 gap-6 self-stretch pr-4">
        {TABS.map(({ segment, label }) => (
          <Link
            key={label}
            href={segment ? `${base}/${segment}` : base}
            aria-current={segment === current ? "page" : undefined}
            className="-mb-px flex items-center border-transparent border-b-2 font-medium text-muted-foreground transition-colors hover:text-foreground aria-[current]:border-b-accent aria-[current]:text-foreground"
          >
            {label}
          </Link>
        ))}
      </nav>
    </PageHeader>
  );
}
