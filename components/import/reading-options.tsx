import { viewerTimezone } from "@/components/data/timezone";
import { Combobox } from "@/components/ui/combobox";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { distinct } from "@/lib/base/collections";
import type { ImportOptions, LayoutOptions } from "@/lib/wire/import/options";
import type { Problem } from "@/lib/wire/import/plan";
import { useMarkedEncoding } from "./use-import";

interface ReadingOptionsProps {
  file: File;
  /** Without a time zone they are for a file whose cells stay text. */
  options: LayoutOptions & Partial<Pick<ImportOptions, "timezone" | "dates" | "decimal">>;
  doubts?: Problem[];
  onChange: (changes: Partial<ReadingOptionsProps["options"]>) => void;
}

const AUTO = "auto";
const auto = { [AUTO]: "Automatic" };

const CHOICES = {
  dates: [
    "Dates",
    { ...auto, dmy: "Day first (dmy)", mdy: "Month first (mdy)", ymd: "Year first (ymd)" },
  ],
  decimal: ["Decimal mark", { ...auto, point: "Point (0.5)", comma: "Comma (0,5)" }],
  encoding: [
    "Encoding",
    {
      "utf-8": "UTF-8",
      "windows-1252": "Western (windows-1252)",
      "utf-16": "UTF-16",
      gb18030: "Chinese (gb18030)",
      big5: "Chinese (big5)",
      shift_jis: "Japanese (shift_jis)",
      "euc-kr": "Korean (euc-kr)",
      "windows-1251": "Cyrillic (windows-1251)",
    },
  ],
  totals: ["Rows of totals", { [AUTO]: "Leave out", data: "Import as data" }],
  delimiter: [
    "Delimiter",
    { ...auto, comma: "Comma", semicolon: "Semicolon", tab: "Tab", pipe: "Pipe" },
  ],
} as const;

export function ReadingOptions({ file, options, doubts = [], onChange }: ReadingOptionsProps) {
  const marked = useMarkedEncoding(file);
  const zones = distinct(["UTC", viewerTimezone(), ...Intl.supportedValuesOf("timeZone")]);
  const choice = (option: keyof typeof CHOICES, fixed?: string | null) => (
    <Field label={CHOICES[option][0]}>
      {(control) => (
        <Select
          {...control}
          aria-invalid={doubts.some((doubt) => doubt.option === option)}
          disabled={!!fixed}
          value={fixed ?? options[option] ?? AUTO}
          onChange={(value) => onChange({ [option]: value === AUTO ? undefined : value })}
          options={Object.entries(CHOICES[option][1]).map(([value, label]) => ({ value, label }))}
        />
      )}
    </Field>
  );
  return (
    <div className="grid grid-cols-[repeat(4,minmax(0,1fr))] gap-3">
      {options.timezone && (
        <>
          {choice("dates")}
          <Field label="Time zone">
            {(control) => (
              <Combobox
                {...control}
                label="Time zone"
                value={options.timezone}
                onChange={(timezone) => onChange({ timezone })}
                options={zones.map((value) => ({ value }))}
              />
            )}
          </Field>
          {choice("decimal")}
        </>
      )}
      {choice("encoding", marked)}
      {!options.format?.startsWith("json") && (
        <>
          {choice("delimiter")}
          <Field label="Header line">
            {(control) => (
              <Input
                {...control}
                inputMode="numeric"
                placeholder="Automatic"
                value={options.header ?? ""}
                onChange={({ target }) =>
                  onChange({
                    header: Number(target.value.replace(/\D/g, "").slice(0, 4)) || undefined,
                  })
                }
              />
            )}
          </Field>
          {choice("totals")}
        </>
      )}
    </div>
  );
}
