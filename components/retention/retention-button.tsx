"use client";

import { useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import type { Periods } from "@/lib/retention/schema";
import { RetentionDialog } from "./retention-dialog";

export function RetentionButton({
  projectId,
  periods,
}: {
  projectId: string;
  periods: Periods | null;
}) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)} className="pr-1.5">
        Retention
        <Badge className="rounded-sm border-transparent px-1.5">
          {periods ? `${periods.baseDays}d / ${periods.extendedDays}d` : "Forever"}
        </Badge>
      </Button>
      {open && (
        <RetentionDialog projectId={projectId} saved={periods} onClose={() => setOpen(false)} />
      )}
    </>
  );
}
