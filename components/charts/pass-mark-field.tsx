import { useKeys } from "@/components/data/use-keys";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";

/** The pass mark of a composite that has one. */
export const useOwnMark = (projectId: string, key: string) =>
  useKeys(projectId).data?.find((score) => score.key === key)?.passMark ?? undefined;

interface PassMarkFieldProps {
  ownMark?: number;
  value: string;
  onChange: (text: string) => void;
  error?: string;
}

export function PassMarkField({ ownMark, value, onChange, error }: PassMarkFieldProps) {
  const blank = ownMark === undefined ? "" : " Leave it blank to follow the composite's.";
  return (
    <Field label="Pass mark" error={error} hint={`A run passes with this score or more.${blank}`}>
      {(control) => (
        <Input
          {...control}
          inputMode="decimal"
          value={value}
          placeholder={ownMark?.toString()}
          onChange={(event) => onChange(event.target.value)}
        />
      )}
    </Field>
  );
}
