import { TracingPage } from "@/components/projects/tracing-page";

export const metadata = { title: "Tracing" };

export default function Page() {
  return <TracingPage />;
}
