"use client";

import { createContext, type ReactNode, use, useState } from "react";

export const chartColor = (place: number) => `var(--color-chart-${place})`;

/** The least alike come first. The palette's first colour is kept for composites. */
const HUES = [2, 3, 4, 7, 6, 8, 5].map(chartColor);
const shade = (hue: string) => `color-mix(in oklab, ${hue} 55%, var(--color-foreground))`;
export const KEY_COLORS = [...HUES, ...HUES.map(shade)];

export type ColorOf = (key: string, composite?: boolean) => string;

/** Keys take the colours in turn, so none repeats until all are used. */
export function createKeyColors(keys: string[]): ColorOf {
  const places = new Map(keys.map((key, place) => [key, place]));
  return (key, composite) => {
    if (composite) return chartColor(1);
    const place = places.get(key) ?? places.size;
    places.set(key, place);
    return KEY_COLORS[place % KEY_COLORS.length] as string;
  };
}

const Colors = createContext(createKeyColors([]));

export const useKeyColor = () => use(Colors);

/** Gives keys the same colours throughout a project or a dashboard, on every visit. */
export function KeyColors({ keys, children }: { keys: string[]; children: ReactNode }) {
  const [colorOf] = useState(() => createKeyColors(keys));
  return <Colors value={colorOf}>{children}</Colors>;
}
