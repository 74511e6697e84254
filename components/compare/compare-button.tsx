import { Scale } from "lucide-react";
import Link from "next/link";
import { Button, type ButtonProps } from "@/components/ui/button";

export function CompareButton({ href, ...props }: ButtonProps & { href: string }) {
  return (
    <Button asChild {...props}>
      <Link href={href} prefetch={false}>
        <Scale className="text-muted-foreground" /> Compare
      </Link>
    </Button>
  );
}
