import { useRef, useState } from "react";
import { AddToDataset } from "@/components/datasets/add-to-dataset";
import { Button } from "@/components/ui/button";
import { Textarea } from "@/components/ui/input";
import { type Criterion, NOTE_LENGTH, type Step } from "@/lib/features/review/schema";
import { choicesOf, readTyped, type Value } from "./answers";
import { CriterionView, onEnter } from "./criterion-view";
import { Kbd } from "./kbd";
import { useHotkeys } from "./use-hotkeys";

interface RubricFormProps {
  runId: string;
  criteria: Criterion[];
  /** What an undo took back, to start from. */
  earlier?: Step;
  /** The conversation is on screen. */
  isReady: boolean;
  onFinish: (step: Pick<Step, "kind" | "answers" | "note">) => void;
}

type Entry = { value?: Value; typed?: string; error?: string };

/** Answering the last key gives the labels, so a rubric of one key takes one press. */
export function RubricForm({ runId, criteria, earlier, isReady, onFinish }: RubricFormProps) {
  const [entries, setEntries] = useState(
    () =>
      new Map<string, Entry>(
        earlier?.answers.map(({ key, ...value }) => [
          key,
          { value, typed: `${value.text ?? value.score ?? ""}` },
        ]),
      ),
  );
  const [active, setActive] = useState(0);
  const [note, setNote] = useState(earlier?.note ?? "");
  const [isChecked, setChecked] = useState(false);
  const noteField = useRef<HTMLTextAreaElement>(null);

  function problemOf({ key, isRequired }: Criterion, all = entries) {
    const { value, error } = all.get(key) ?? {};
    return error ?? (isRequired && !value ? "Give an answer, or skip this item." : undefined);
  }

  function submit(all = entries) {
    const wrong = criteria.findIndex((criterion) => problemOf(criterion, all));
    const answers = criteria.flatMap(({ key }) => {
      const value = all.get(key)?.value;
      return value ? { key, ...value } : [];
    });
    setChecked(wrong >= 0);
    if (wrong >= 0) return setActive(wrong);
    const saysNothing = criteria.length > 0 && answers.length === 0 && !note.trim();
    if (isReady && !saysNothing) onFinish({ kind: "label", answers, note });
  }

  function goOn(from: number, all = entries) {
    if (all.get(criteria[from]?.key ?? "")?.error) setChecked(true);
    else if (from < criteria.length - 1) setActive(from + 1);
    else submit(all);
  }

  function choose(index: number, key: string, value: Value) {
    if (!isReady) return;
    const all = new Map(entries).set(key, { value });
    setEntries(all);
    goOn(index, all);
  }

  const current = criteria[active];
  const skip = () => onFinish({ kind: "skip", answers: [], note });
  useHotkeys({
    ...Object.fromEntries(
      current
        ? choicesOf(current.form).map(({ digit = "", value }) => [
            digit,
            () => choose(active, current.key, value),
          ])
        : [],
    ),
    enter: () => goOn(active),
    s: skip,
    n: () => noteField.current?.focus(),
  });

  const isOnePress = criteria.length === 1 && !!current && choicesOf(current.form).length > 0;
  return (
    <>
      {criteria.map((criterion, index) => (
        <CriterionView
          key={criterion.key}
          criterion={criterion}
          isActive={index === active}
          value={entries.get(criterion.key)?.value}
          typed={entries.get(criterion.key)?.typed ?? ""}
          error={isChecked ? problemOf(criterion) : undefined}
          onFocus={() => setActive(index)}
          onChoose={(value) => choose(index, criterion.key, value)}
          onType={(typed) =>
            setEntries(
              new Map(entries).set(criterion.key, { typed, ...readTyped(criterion.form, typed) }),
            )
          }
          onDone={() => goOn(index)}
        />
      ))}
      <div className="relative">
        <Textarea
          ref={noteField}
          aria-label="Note"
          aria-keyshortcuts="n"
          placeholder={criteria.length > 0 ? "A note on why, before you answer" : "A note"}
          className="pr-9"
          maxLength={NOTE_LENGTH}
          value={note}
          onChange={({ target }) => setNote(target.value)}
          onKeyDown={onEnter(() => noteField.current?.blur())}
        />
        <Kbd className="absolute top-2 right-2">N</Kbd>
      </div>
      <div className="flex gap-1.5 *:grow">
        <Button aria-keyshortcuts="s" onClick={skip}>
          Skip <Kbd>S</Kbd>
        </Button>
        {!isOnePress && (
          <Button variant="primary" onClick={() => submit()}>
            Done
          </Button>
        )}
      </div>
      <AddToDataset variant="ghost" className="self-center" runs={{ runIds: [runId], note }} />
    </>
  );
}
