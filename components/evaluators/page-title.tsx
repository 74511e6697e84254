import { ChevronRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { projectPath } from "@/lib/query/projects/paths";

interface PageTitleProps {
  projectId: string;
  name: string;
  icon?: ReactNode;
  children?: ReactNode;
}

/** The title of an evaluator's or a composite's page, behind the way back. */
export function PageTitle({ projectId, name, icon, children }: PageTitleProps) {
  return (
    <div className="flex items-center gap-1.5">
      <Link
        href={`${projectPath(projectId)}/evaluators`}
        className="rounded-sm text-muted-foreground hover:text-foreground"
      >
        Evaluators
      </Link>
      <ChevronRight className="size-3 text-muted-foreground" />
      {icon}
      <h2 title={name} className="truncate font-semibold text-base">
        {name}
      </h2>
      {children}
    </div>
  );
}
