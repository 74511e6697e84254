import { Sparkline } from "@/components/charts/sparkline";
import { FormulaView } from "@/components/composites/formula-view";
import { countOf, formatPercent } from "@/components/format/numbers";
import { Score } from "@/components/format/score";
import { TimeAgo } from "@/components/format/time";
import { Badge } from "@/components/ui/badge";
import { KeyChip } from "@/components/ui/key-chip";
import { SkeletonRows, Table, Td, Th, Tr } from "@/components/ui/table";
import { EvaluatorMenu } from "./evaluator-menu";
import { type Evaluator, KINDS } from "./kinds";

interface EvaluatorTableProps {
  /** Missing while loading. */
  evaluators?: Evaluator[];
  onEdit: (id: string) => void;
}

export function EvaluatorTable({ evaluators, onEdit }: EvaluatorTableProps) {
  return (
    // In a narrow window the key, which repeats the name, and the date make room for the formula.
    <Table
      aria-label="Evaluators"
      aria-busy={!evaluators}
      className="table-fixed max-xl:[&_tr>:is(:nth-child(3),:nth-child(8))]:hidden"
    >
      <thead>
        <tr>
          <Th className="w-[13%]">Name</Th>
          <Th className="w-26">Type</Th>
          <Th className="w-[13%]">Feedback key</Th>
          <Th>Formula</Th>
          <Th numeric className="w-26">
            Mean
          </Th>
          <Th numeric className="w-30">
            Coverage
          </Th>
          <Th className="w-35 pl-6">Last 30 days</Th>
          <Th className="w-30">Modified</Th>
          <Th className="w-11">
            <span className="sr-only">Actions</span>
          </Th>
        </tr>
      </thead>
      <tbody>
        {evaluators?.map((evaluator) => (
          <EvaluatorRow
            key={evaluator.id}
            evaluator={evaluator}
            onEdit={() => onEdit(evaluator.id)}
          />
        )) ?? <SkeletonRows rows={3} columns={9} />}
      </tbody>
    </Table>
  );
}

function EvaluatorRow({ evaluator, onEdit }: { evaluator: Evaluator; onEdit: () => void }) {
  const { name, mean, scored, eligible, sparkline } = evaluator;
  const { label, tone } = KINDS[evaluator.kind];
  const means = sparkline.map(({ avg }) => avg);
  return (
    <Tr>
      <Td className="h-14">
        <button
          type="button"
          title={name}
          onClick={onEdit}
          className="block max-w-full truncate rounded-sm py-0.5 font-medium underline-offset-2 hover:underline"
        >
          {name}
        </button>
      </Td>
      <Td>
        <Badge tone={tone}>{label}</Badge>
      </Td>
      <Td>
        <KeyChip name={name} composite />
      </Td>
      <Td className="py-2">
        <FormulaView formula={evaluator} className="line-clamp-3 text-2xs" />
      </Td>
      <Td numeric>
        <Score value={mean} className="font-semibold" />
        <p className="text-muted-foreground text-xs">{countOf(scored, "run")}</p>
      </Td>
      <Td numeric title="Of the runs that have any of its parts, those that have them all">
        {formatPercent(eligible ? scored / eligible : null)}
        <p className="text-muted-foreground text-xs">
          {eligible ? `of ${countOf(eligible, "run")}` : "No feedback"}
        </p>
      </Td>
      <Td className="pl-6 text-muted-foreground text-xs">
        {means.some((value) => value !== null) ? (
          <Sparkline values={means} label={`Daily mean of ${name}`} />
        ) : (
          "No scores"
        )}
      </Td>
      <Td className="truncate text-muted-foreground">
        <TimeAgo value={evaluator.modifiedAt} />
      </Td>
      <Td className="px-0">
        <EvaluatorMenu evaluator={evaluator} onEdit={onEdit} />
      </Td>
    </Tr>
  );
}
