import { useKeys } from "@/components/data/use-keys";
import { TextField } from "@/components/ui/text-field";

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
    <TextField
      label="Pass mark"
      error={error}
      hint={`A run passes with this score or more.${blank}`}
      inputMode="decimal"
      value={value}
      placeholder={ownMark?.toString()}
      onChange={onChange}
    />
  );
}
