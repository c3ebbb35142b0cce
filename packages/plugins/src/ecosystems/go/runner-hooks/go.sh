# Prints the packages of the wanted test files, of those that `./...` means in the folder $1.
wanted_packages() {
  printf '%s\n' "$only_files" | while read -r file; do
    case $file in "$1"/*) package=${file%/*} ;; *) continue ;; esac
    module=$package
    while [ "$module" != "$1" ] && [ ! -f "$module/go.mod" ]; do module=${module%/*}; done
    if [ "$module" = "$1" ]; then printf '.%s\n' "${package#"$1"}"; fi
  done | sort -u
}

if [ "$(subcommand "$@")" = test ] && ! has_any "-h -help -c -n -list -fuzz" "$@"; then
  claim "$(value_of -C "$@")"
  # -C must come first and added flags before the packages, so -C is done here instead.
  if [ "$1" = test ]; then shift; else case $1 in -C) shift 3 ;; *) shift 2 ;; esac; fi
  case ${1-} in -C) shift 2 ;; -C=*) shift ;; esac
  style=brief
  has -v "$@" && style=verbose
  if has -bench "$@"; then : >"$run/benchmarks"; fi
  if has -failfast "$@"; then : >"$run/fail-fast"; fi
  case " $* ${GOFLAGS-} " in *" -json"* | *" --json"*) style=json ;; esac
  if [ -n "$wants_coverage" ] && ! has -coverprofile "$@"; then set -- "-coverprofile=$run/cover.out" "$@"; fi
  # A test passes or fails with all of its subtests, so it is asked for whole.
  only_tests=$(printf %s "$only_names" | grep -E '^(Test|Example|Fuzz)[^ /]*$')
  if [ -n "$only_tests" ] && ! has -run "$@"; then set -- "-run=^($(any_of "$only_tests"))\$" "$@"; fi
  # A run of some tests asks nothing of the linter.
  if [ -n "$only_tests" ] && ! has -vet "$@"; then set -- -vet=off "$@"; fi
  packages=$(wanted_packages "$(cat "$run/cwd")")
  count=$#
  for argument; do
    if [ "$argument" = ./... ] && [ -n "$packages" ]; then
      set -f && IFS=$newline && set -- "$@" $packages && unset IFS
    else
      set -- "$@" "$argument"
    fi
  done
  shift "$count"
  has -exec "$@" || hears go
  {
    (cd "$folder" && "$real" test -json "$@")
    echo $? >"$run/status"
  } | tee "$run/results" | "$hooks/bun" --no-env-file --config=/dev/null --no-install "$hooks/go-text.mjs" "$style"
  exit "$(cat "$run/status")"
fi
