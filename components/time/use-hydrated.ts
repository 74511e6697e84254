import { useSyncExternalStore } from "react";

const never = () => () => {};

/** False while the markup must match the server's, which does not know the viewer's zone. */
export const useHydrated = () =>
  useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
