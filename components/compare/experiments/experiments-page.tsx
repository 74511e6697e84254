"use client";

import { ArrowLeftRight, FlaskConical, Scale } from "lucide-react";
import { Breakdown, Loaded } from "@/components/compare/comparison-view";
import { FiguresStrip } from "@/components/compare/figures-table";
import { ScorePicker } from "@/components/compare/score-picker";
import { SideMark } from "@/components/compare/side-mark";
import { Verdict } from "@/components/compare/verdict";
import { VersionNotice } from "@/components/explain/version-notice";
import { TimeAgo } from "@/components/format/time";
import { Button, IconButton } from "@/components/ui/button";
import { Combobox } from "@/components/ui/combobox";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { toUuid } from "@/lib/base/ids";
import { groupLinks } from "@/lib/features/compare/links";
import type { Experiment } from "@/lib/query/datasets/schema";
import { Examples } from "./examples";
import { usePairComparison, usePairView } from "./use-pair";

type Listed = Pick<Experiment, "id" | "name" | "createdAt" | "scoredBy">;

interface PageProps {
  datasetId: string;
  /** Oldest first. */
  experiments: Listed[];
}

export function ExperimentsPage({ datasetId, experiments }: PageProps) {
  const [view, setView] = usePairView();
  const named = [view.a, view.b].filter((id) => !!id);
  const asked = named.length > 0 ? named : (view.selectedSessions?.split(",").slice(0, 2) ?? []);
  const found = asked.map((id) => experiments.find((one) => one.id === toUuid(id ?? "")));
  const chosen = asked.length > 0 ? found : experiments.slice(-2);
  const b = chosen.at(-1);
  if (b && chosen.every((one) => !!one))
    return <Pair {...{ datasetId, experiments, b }} a={chosen.at(-2)} />;
  const hasAny = experiments.length > 0;
  return (
    <EmptyState
      icon={<FlaskConical />}
      title={
        hasAny
          ? "This link names an experiment that the dataset does not have"
          : "This dataset has no experiment yet"
      }
      description={
        hasAny
          ? "It may have been deleted."
          : "Run one with an SDK's evaluate, and its results appear here."
      }
    >
      {hasAny && <Button onClick={() => setView(null)}>Compare the newest</Button>}
    </EmptyState>
  );
}

function Pair({ datasetId, experiments, a, b }: PageProps & { a?: Listed; b: Listed }) {
  const [view, setView] = usePairView();
  const pair = { a: a?.id, b: b.id, key: view.key ?? undefined, better: view.better ?? undefined };
  const query = usePairComparison(pair);
  const { names = [], key, better } = query.data?.found ?? {};
  const previous = experiments[experiments.indexOf(b) - 1];
  const choose = (a: Listed | undefined, b: Listed) =>
    setView({ a: a?.id ?? null, b: b.id, selectedSessions: null, show: null, example: null });
  // Names are what people search for, and no two experiments share one.
  const named = (name: string) => experiments.find((one) => one.name === name);
  const options = experiments
    .toReversed()
    .map(({ name, createdAt }) => ({ value: name, detail: <TimeAgo value={createdAt} /> }));

  return (
    <div className="flex flex-col gap-3 px-5 py-4">
      <h2 className="sr-only">{a ? `${b.name} against ${a.name}` : b.name}</h2>
      <div className="flex flex-wrap items-center gap-2">
        <div className="flex min-w-0 items-center gap-2">
          <SideMark side="a" />
          <Combobox
            label="Baseline"
            options={[
              { value: "", label: "No baseline" },
              ...options.filter(({ value }) => value !== b.name),
            ]}
            value={a?.name ?? ""}
            onChange={(name) => choose(named(name), b)}
            className="w-64 min-w-0 shrink"
          />
        </div>
        <IconButton label="Swap A and B" disabled={!a} onClick={() => a && choose(b, a)}>
          <ArrowLeftRight />
        </IconButton>
        <div className="mr-auto flex min-w-0 items-center gap-2">
          <SideMark side="b" />
          <Combobox
            label="Experiment"
            options={options}
            value={b.name}
            onChange={(name) => choose(name === a?.name ? b : a, named(name) ?? b)}
            className="w-64 min-w-0 shrink"
          />
        </div>
        <ScorePicker
          names={names}
          value={view.key ?? key}
          better={view.better ?? better}
          onChange={setView}
        />
      </div>
      {!a && previous && (
        <Button className="max-w-full self-start" onClick={() => choose(previous, b)}>
          <Scale className="text-muted-foreground" />
          <span className="truncate">Compare with the previous experiment, {previous.name}</span>
        </Button>
      )}
      <Loaded query={query}>
        {({ pair, found }) => (
          <>
            {pair.a && <Verdict found={found} />}
            <VersionNotice projectId={b.scoredBy ?? datasetId} changes={found.versions} />
            {found.isScoredApart && (
              <Notice>
                These two were scored by different sets of evaluators and composites, so the
                difference may be theirs and not the app's.
              </Notice>
            )}
            {pair.a ? (
              <Breakdown
                found={found}
                links={{ a: groupLinks(found, pair.a), b: groupLinks(found, pair.b) }}
                extras={found.summaries}
              />
            ) : (
              <FiguresStrip
                found={found}
                links={groupLinks(found, pair.b)}
                extras={found.summaries}
              />
            )}
          </>
        )}
      </Loaded>
      <Examples
        {...{ datasetId, pair }}
        passMark={names.find((name) => name.key === key)?.passMark}
      />
    </div>
  );
}
