import { ThreadsTab } from "@/components/threads/threads-tab";

export const metadata = { title: "Threads" };

export default async function Page({ params }: { params: Promise<{ id: string }> }) {
  return <ThreadsTab projectId={(await params).id} />;
}
