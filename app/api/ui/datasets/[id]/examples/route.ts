import { examplePageSchema, readExamplePage } from "@/lib/features/datasets/example-page";
import { read } from "@/lib/platform/routes/route";

export const GET = read(examplePageSchema, readExamplePage);
