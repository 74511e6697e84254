/** What the SDKs may rely on. Python needs every key of `batch_ingest_config`. */
export const INFO = {
  // A level of compatibility, not Steelyard's own version.
  version: "0.18.0",
  instance_flags: {
    gzip_body_enabled: true,
    zstd_compression_enabled: true,
    dataset_examples_multipart_enabled: true,
  },
  batch_ingest_config: {
    use_multipart_endpoint: true,
    size_limit: 500,
    size_limit_bytes: 20 * 2 ** 20,
    scale_up_qsize_trigger: 1000,
    scale_up_nthreads_limit: 4,
    scale_down_nempty_trigger: 4,
  },
};
