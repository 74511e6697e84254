/** `src` is a `data:` URL or an address on this server. */
export function InlineImage({ src, alt }: { src: string; alt: string }) {
  return (
    // biome-ignore lint/performance/noImgElement: next/image needs a size, and these are shown as sent.
    <img
      src={src}
      alt={alt}
      loading="lazy"
      className="max-h-80 w-fit max-w-full rounded-md border"
    />
  );
}
