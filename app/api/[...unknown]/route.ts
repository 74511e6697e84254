import { UserError } from "@/lib/base/errors";
import { route } from "@/lib/platform/routes/route";

const ADVICE: [RegExp, string][] = [
  [
    /comparative$/,
    "It does not support pairwise experiments. Compare the two on their dataset's page.",
  ],
  [/\/share$/, "It does not support public links."],
];

const unsupported = route((request) => {
  const { pathname } = new URL(request.url);
  const advice = ADVICE.find(([path]) => path.test(pathname))?.[1] ?? "";
  throw new UserError(
    404,
    `Steelyard has no route for ${request.method} ${pathname}. ${advice}`.trim(),
  );
});

export {
  unsupported as GET,
  unsupported as POST,
  unsupported as PUT,
  unsupported as PATCH,
  unsupported as DELETE,
};
