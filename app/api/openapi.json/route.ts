import { originOf, route } from "@/lib/http/route";
import { openApiDocument } from "@/lib/openapi/document";

export const GET = route((request) => openApiDocument(originOf(request)));
