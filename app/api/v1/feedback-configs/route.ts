import { posted } from "@/lib/http/posted";
import { read } from "@/lib/http/route";
import {
  configChangesSchema,
  configKeySchema,
  configQuerySchema,
  createConfig,
  newConfigSchema,
  queryConfigs,
  removeConfig,
  updateConfig,
} from "@/lib/langsmith/feedback-configs";

export const GET = read(configQuerySchema, queryConfigs, ["key"]);
export const POST = posted(newConfigSchema, createConfig);
export const PATCH = posted(configChangesSchema, updateConfig);
export const DELETE = read(configKeySchema, removeConfig);
