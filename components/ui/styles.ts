/** Looks that several controls share. */
export const controlStyle =
  "w-full min-w-0 rounded-md border border-border-strong bg-surface px-2.5 text-sm shadow-xs transition-colors placeholder:text-muted-foreground focus-visible:border-accent focus-visible:outline-accent/25 focus-visible:outline-offset-0 disabled:opacity-50 aria-invalid:border-danger aria-invalid:outline-danger/25";

export const floatingStyle = "z-50 animate-pop rounded-lg border bg-surface shadow-lg outline-none";

export const optionStyle =
  "flex min-h-8 cursor-pointer select-none items-center gap-2 rounded-md px-2 outline-none data-[selected=true]:bg-muted data-highlighted:bg-muted";

export const overlayStyle = "fixed inset-0 z-50 animate-fade bg-black/25 dark:bg-black/55";
