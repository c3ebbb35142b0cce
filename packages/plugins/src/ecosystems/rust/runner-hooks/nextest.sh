nextest_run() {
  claim
  # A tool's config ranks below the project's. Where that names a JUnit file of its own, that one is read.
  cat >"$run/tool.toml" <<END
[profile.default]
junit.path = '''$run/results'''
END
  if has_any "--fail-fast --ff --max-fail" "$@"; then : >"$run/fail-fast"; fi
  has_any "--fail-fast --ff --max-fail --no-fail-fast --nff" "$@" && go_on= || go_on=--no-fail-fast
  count=$#
  extra=--tool-config-file=hermes-loop:$run/tool.toml
  for argument; do
    case $argument in
      run | r) set -- "$@" "$argument" ${extra:+"$extra" $go_on} && extra= ;;
      *) set -- "$@" "$argument" ;;
    esac
  done
  shift "$count"
  if [ -n "$only_titles" ]; then set -f && IFS=$newline && set -- "$@" $only_titles && unset IFS; fi
  has --target "$@" || hears rust
  save_metadata "$@"
  exec "$real" "$@"
}

case " $* " in *" nextest run "* | *" nextest r "*) has_any "-h --help --no-run" "$@" || nextest_run "$@" ;; esac
