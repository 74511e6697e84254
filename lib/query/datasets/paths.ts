export const DATASETS_PATH = "/datasets";

export const datasetPath = (datasetId: string) => `${DATASETS_PATH}/${datasetId}`;

export const examplePath = (datasetId: string, exampleId: string) =>
  `${datasetPath(datasetId)}?tab=examples&example=${exampleId}`;

/** Compares the experiment `b` with the baseline `a`, or shows it alone. */
export const experimentsPath = (datasetId: string, a: string | undefined, b: string) =>
  `${datasetPath(datasetId)}/compare?${a ? `a=${a}&` : ""}b=${b}`;
