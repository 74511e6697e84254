const MB = 1024 * 1024;

export const LIMITS = {
  requestBytes: 100 * MB,
  /** Requests that carry no runs or files. */
  smallRequestBytes: 10 * MB,
  /** A server action. Next would refuse a larger one with a bare 500. */
  formBytes: MB,
  /** One input, output or attachment. */
  fieldBytes: 50 * MB,
  zstdWindowBytes: 8 * MB,
  /** Parts of a multipart body, or items of a list of runs. */
  itemsPerRequest: 200_000,
  partHeaderBytes: 8192,
  /** What one process reads and stores at once, before it answers 503. */
  ingestsInFlight: 256,
  /** Room for the largest request, before and after decompression. */
  bytesInFlight: 200 * MB,
  jsonDepth: 500,
  /** JSON objects and arrays, or protobuf fields. Parsed, each takes many times its size. */
  structuresPerRequest: 5_000_000,
  runsPerTrace: 25_000,
  /** Metadata keys that a trace takes from the runs below its head. */
  borrowedKeys: 200,
  nameLength: 256,
  /** A longer feedback value, as JSON, is stored but is no label. */
  labelLength: 2000,
  /** Every score of a run must fit in one index entry. */
  keysPerProject: 300,
  partsPerComposite: 50,
  examplesPerDataset: 100_000,
  splitsPerExample: 50,
  /** With the bounds on weights, this keeps every sum far from float overflow. */
  score: 1e15,
  maxWeight: 1e6,
  minWeight: 1e-9,
  filterLength: 20_000,
  filterDepth: 32,
  chartBuckets: 10_000,
  pageSize: 1000,
} as const;
