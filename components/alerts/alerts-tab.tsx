"use client";

import { Bell, Plus, Send } from "lucide-react";
import { parseAsBoolean, parseAsString, useQueryStates } from "nuqs";
import { useCan } from "@/components/access/person";
import { fetchJson, projectApi } from "@/components/data/fetch-json";
import { useLiveQuery } from "@/components/data/use-live-query";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { ErrorState } from "@/components/ui/error-state";
import { Sheet, WIDE_SHEET } from "@/components/ui/sheet";
import { StaleNotice } from "@/components/ui/stale-notice";
import { TableFrame } from "@/components/ui/table";
import { AlertForm } from "./alert-form";
import { AlertTable } from "./alert-table";
import { DeliveryLog } from "./delivery-log";
import { DestinationsSheet } from "./destinations-sheet";
import { useDestinations } from "./use-destinations";

const PARAMS = { edit: parseAsString, log: parseAsString, destinations: parseAsBoolean };
const NEW = "new";

export function AlertsTab({ projectId }: { projectId: string }) {
  const [{ edit, log, destinations }, setParams] = useQueryStates(PARAMS);
  const close = () => void setParams(null);
  const query = useLiveQuery(["alerts", projectId], (signal) =>
    fetchJson(projectApi(projectId, "alerts"), { signal }),
  );
  const alerts = query.data;
  const edited = alerts?.find(({ id }) => id === edit);
  const logged = alerts?.find(({ id }) => id === log);
  // A new alert needs a destination, which only an admin may set.
  const isAdmin = useCan("admin");
  const creator = useDestinations(projectId).data?.length ? "editor" : "admin";
  const mayCreate = useCan(creator);
  const mayOpenForm = useCan(edited ? "editor" : creator);
  const create = () => setParams({ edit: NEW });

  return (
    <div className="flex min-h-0 flex-col gap-3 px-5 py-4">
      <div className="flex items-center justify-between gap-2">
        <p className="text-muted-foreground">
          An alert sends one notice when a metric crosses its threshold, and one when it recovers.
        </p>
        <Button needs="admin" className="ml-auto" onClick={() => setParams({ destinations: true })}>
          <Send className="text-muted-foreground" /> Destinations
        </Button>
        <Button needs={creator} variant="primary" aria-label="New alert" onClick={create}>
          <Plus /> Alert
        </Button>
      </div>
      <TableFrame>
        {query.isLoadingError ? (
          <ErrorState
            title="Alerts could not be loaded"
            error={query.error}
            onRetry={query.refetch}
          />
        ) : alerts?.length === 0 ? (
          <EmptyState
            icon={<Bell />}
            title="No alerts yet"
            description="Hear in your team's chat or at a webhook when a score drops, errors, latency or cost rise, or traffic stops, with a link to the runs behind it."
          >
            <Button needs={creator} onClick={create}>
              Create an alert
            </Button>
            {!mayCreate && <p>Ask an admin to add one. Only admins choose where notices go.</p>}
          </EmptyState>
        ) : (
          <AlertTable
            alerts={alerts}
            onEdit={(id) => setParams({ edit: id })}
            onLog={(id) => setParams({ log: id })}
          />
        )}
      </TableFrame>
      {alerts && <StaleNotice error={query.error} />}
      {(edit === NEW || edited) && mayOpenForm && (
        <Sheet title={edited ? "Edit alert" : "New alert"} className={WIDE_SHEET} onClose={close}>
          <AlertForm key={edit} projectId={projectId} saved={edited} onClose={close} />
        </Sheet>
      )}
      {destinations && isAdmin && <DestinationsSheet projectId={projectId} onClose={close} />}
      {logged && !edit && <DeliveryLog alert={logged} onClose={close} />}
    </div>
  );
}
