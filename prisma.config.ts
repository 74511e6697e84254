import { defineConfig } from "prisma/config";

// Each subject has its own schema file in the folder.
export default defineConfig({ schema: "prisma" });
