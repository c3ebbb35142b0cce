if ! has_any "-h --help -v --version --stop --status" "$@"; then
  claim
  has_any "--continue --no-continue" "$@" || set -- --continue "$@"
  # Tasks that come from the configuration cache would not have been seen by the script.
  set -- --init-script "$hooks/tests.gradle" -Dorg.gradle.configuration-cache=false "-Dhermes.loop.run=$run" "$@"
fi
