const MB = 1024 * 1024;

export const LIMITS = {
  requestBytes: 100 * MB,
  /** Requests that carry no runs or files. */
  smallRequestBytes: 10 * MB,
  /** One input, output or attachment. */
  fieldBytes: 50 * MB,
  jsonDepth: 500,
  nameLength: 256,
  /** Every score of a run must fit in one index entry. */
  keysPerProject: 300,
  partsPerComposite: 50,
  /** With the bounds on weights, this keeps every sum far from float overflow. */
  score: 1e15,
  maxWeight: 1e6,
  minWeight: 1e-9,
  filterLength: 20_000,
  filterDepth: 32,
  chartBuckets: 10_000,
  pageSize: 1000,
} as const;
