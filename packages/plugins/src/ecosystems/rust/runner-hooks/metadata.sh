# Cargo names a test's target but not its file, which the metadata has.
save_metadata() {
  manifest=$(value_of --manifest-path "$@")
  case $1 in +*) toolchain=$1 ;; *) toolchain= ;; esac
  "$real" $toolchain metadata --no-deps --offline --format-version 1 ${manifest:+--manifest-path "$manifest"} \
    >"$run/metadata" 2>/dev/null
}
