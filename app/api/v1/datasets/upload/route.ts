import { route } from "@/lib/platform/routes/route";
import { uploadCsv } from "@/lib/wire/import/upload-dataset";

export const POST = route(uploadCsv);
