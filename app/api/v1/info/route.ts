import { route } from "@/lib/http/route";
import { INFO } from "@/lib/langsmith/info";

export const GET = route(() => INFO);
