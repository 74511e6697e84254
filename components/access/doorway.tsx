import Image from "next/image";
import type { ReactNode } from "react";

interface DoorwayProps {
  title: string;
  text?: ReactNode;
  footer?: ReactNode;
  children?: ReactNode;
}

/** The frame of the pages that come before signing in. */
export function Doorway({ title, text, footer, children }: DoorwayProps) {
  return (
    <main className="flex flex-1 flex-col items-center gap-5 overflow-y-auto bg-subtle px-5 pt-[14vh] pb-10">
      <Image src="/icon.svg" alt="" width={40} height={40} unoptimized loading="eager" />
      <div className="flex w-96 max-w-full flex-col gap-5 rounded-xl border bg-surface p-6 shadow-xs">
        <div className="wrap-anywhere flex flex-col gap-1 text-center">
          <h1 className="font-semibold text-[1.0625rem] leading-6 tracking-tight">{title}</h1>
          {text && <p className="text-muted-foreground">{text}</p>}
        </div>
        {children}
      </div>
      {footer && <p className="max-w-96 text-center text-muted-foreground text-xs">{footer}</p>}
    </main>
  );
}
