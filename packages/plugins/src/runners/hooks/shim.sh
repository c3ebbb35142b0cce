#!/bin/sh
# Stands first on PATH under the names of several programs, and hands every call on to the real one.
program=${0##*/}
bin=${0%/*}
hooks=${bin%/*}
preload="--require \"$hooks/preload.cjs\""
# Only the folders after this one are searched, so that two shims never call each other.
real=$(PATH=${PATH#*"$bin":} && command -v "$program") || {
  echo "$program: not found" >&2
  exit 127
}
case ${HERMES_LOOP_CAPTURE-} in "$hooks"/*) ;; *) exec "$real" "$@" ;; esac

# Takes the text $2 out of the variable named $1.
remove() {
  eval "value=\${$1-}"
  case $value in *"$2"*) value=${value%%"$2"*}${value#*"$2"} ;; *) return ;; esac
  if [ -n "$value" ]; then export "$1=$value"; else unset "$1"; fi
}

# Opens this run's folder, and hides the hooks from whatever the tests start. $1 is where the runner will move to.
claim() {
  folder=${1:-.}
  run=$(mktemp -d "$HERMES_LOOP_CAPTURE/$program.XXXXXX") || exit
  (CDPATH= cd "$folder" && pwd -P) >"$run/cwd"
  wants_coverage=${HERMES_LOOP_COVERAGE-}
  unset HERMES_LOOP_CAPTURE HERMES_LOOP_COVERAGE
  remove PATH "$bin:"
  remove NODE_OPTIONS "$preload "
  remove PYTHONPATH ":$hooks/python"
  remove PYTHONPATH "$hooks/python"
}

# Prints the first argument that is not an option or the value of one.
subcommand() {
  while [ $# -gt 0 ]; do
    case $1 in
      -C | -Z | --cwd | --color | --config | --env-file | --preload) [ $# -gt 1 ] && shift ;;
      -* | +*) ;;
      *) echo "$1" && return ;;
    esac
    shift
  done
}

# Whether an argument after the first is the option $1, with or without a value.
has() {
  option=$1
  shift
  for argument; do case $argument in "$option" | "$option"=*) return 0 ;; esac; done
  return 1
}

has_any() {
  options=$1
  shift
  for each in $options; do has "$each" "$@" && return 0; done
  return 1
}

# Prints the value of the option $1 among the other arguments.
value_of() {
  option=$1
  shift
  while [ $# -gt 0 ]; do
    case $1 in "$option") printf '%s\n' "${2-}" && return ;; "$option"=*) printf '%s\n' "${1#*=}" && return ;; esac
    shift
  done
}

bun_test() {
  claim "$(value_of --cwd "$@")"
  # Bun writes one JUnit file: that of bunfig.toml, else that of the last flag. The other one gets a copy.
  flagged=$(value_of --reporter-outfile "$@")
  setting="^[[:space:]]*\(reporter\.\)\{0,1\}junit[[:space:]]*=[[:space:]]*[\"']\([^\"']*\).*"
  configured=$(sed -n "s/$setting/\2/p" "$folder/bunfig.toml" 2>/dev/null)
  count=$#
  for argument; do [ "$argument" = -- ] || set -- "$@" "$argument"; done
  shift "$count"
  if [ -n "$wants_coverage" ] && ! has_any "--coverage-dir --coverage-reporter" "$@"; then
    set -- "$@" --coverage --coverage-reporter=lcov "--coverage-dir=$run"
  fi
  "$real" "$@" --reporter=junit "--reporter-outfile=$run/results"
  status=$?
  cd "$folder" || exit "$status"
  if [ -f "$run/results" ]; then
    [ -z "$flagged" ] || { mkdir -p "$(dirname "$flagged")" && cp "$run/results" "$flagged"; }
  elif [ -f "$configured" ] && ! [ "$run/cwd" -nt "$configured" ]; then
    cp "$configured" "$run/results"
  fi
  exit "$status"
}

go_test() {
  claim "$(value_of -C "$@")"
  # -C must come first and added flags before the packages, so -C is done here instead.
  if [ "$1" = test ]; then shift; else case $1 in -C) shift 3 ;; *) shift 2 ;; esac; fi
  case ${1-} in -C) shift 2 ;; -C=*) shift ;; esac
  style=brief
  has -v "$@" && style=verbose
  case " $* ${GOFLAGS-} " in *" -json"* | *" --json"*) style=json ;; esac
  if [ -n "$wants_coverage" ] && ! has -coverprofile "$@"; then set -- "-coverprofile=$run/cover.out" "$@"; fi
  {
    (cd "$folder" && "$real" test -json "$@")
    echo $? >"$run/status"
  } | tee "$run/results" | "$hooks/bun" --no-env-file --config=/dev/null --no-install "$hooks/go-text.mjs" "$style"
  exit "$(cat "$run/status")"
}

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
  manifest=$(value_of --manifest-path "$@")
  case $1 in +*) toolchain=$1 ;; *) toolchain= ;; esac
  "$real" $toolchain metadata --no-deps --offline --format-version 1 ${manifest:+--manifest-path "$manifest"} \
    >"$run/metadata" 2>/dev/null
  # Cargo names each target on stderr and its tests on stdout. Only one pipe keeps them in order.
  {
    "$real" "$@" 2>&1
    echo $? >"$run/status"
  } | tee "$run/results"
  exit "$(cat "$run/status")"
}

case $program in
  # A script may have set these anew, as in `NODE_OPTIONS=--experimental-vm-modules jest` or `PYTHONPATH=src pytest`.
  node)
    remove NODE_OPTIONS "$preload "
    # Under the permission model Node could not read the hook, and would not start.
    has_any "--permission --experimental-permission" "$@" || export NODE_OPTIONS="$preload ${NODE_OPTIONS-}"
    ;;
  py* | uv | poetry)
    case ${PYTHONPATH-} in *"$hooks/python"*) ;; *) export PYTHONPATH="${PYTHONPATH:+$PYTHONPATH:}$hooks/python" ;; esac
    ;;
  *)
    case "$program $(subcommand "$@")" in
      "bun test") has_any "-h --help --watch" "$@" || bun_test "$@" ;;
      "go test") has_any "-h -help -c -n -list -fuzz -bench" "$@" || go_test "$@" ;;
      "cargo test" | "cargo t") has_any "-h --help --no-run --list" "$@" || cargo_test "$@" ;;
    esac
    ;;
esac
exec "$real" "$@"
