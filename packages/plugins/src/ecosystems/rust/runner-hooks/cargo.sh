cargo_test() {
  claim
  count=$#
  has --no-fail-fast "$@" && extra= || extra=--no-fail-fast
  for argument; do
    case $argument in
      # Quiet output has dots in place of names.
      -q | --quiet) ;;
      # Otherwise one failing target hides the tests of all that follow it.
      test | t) set -- "$@" "$argument" $extra && extra= ;;
      *) set -- "$@" "$argument" ;;
    esac
  done
  shift "$count"
  # A crate's own doc test has no name to ask for.
  case $only_titles in *"(crate)"*) only_titles= ;; esac
  if [ -n "$only_titles" ]; then
    has -- "$@" || set -- "$@" --
    set -f && IFS=$newline && set -- "$@" $only_titles && unset IFS
  fi
  has --target "$@" || hears rust
  save_metadata "$@"
  # Cargo names each target on stderr and its tests on stdout. Only one pipe keeps them in order.
  {
    "$real" "$@" 2>&1
    echo $? >"$run/status"
  } | tee "$run/results"
  exit "$(cat "$run/status")"
}

case $(subcommand "$@") in test | t) has_any "-h --help --no-run --list" "$@" || cargo_test "$@" ;; esac
