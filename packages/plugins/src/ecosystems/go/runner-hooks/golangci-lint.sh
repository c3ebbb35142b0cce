# By default it prints three findings of a kind, 50 a linter and one a line.
if [ "$(subcommand "$@")" = run ] && ! has_any "-h --help --" "$@"; then
  claim
  # Its cache answers for a copy of a package with the first copy's paths, so each folder gets its own.
  case $PWD in
    "${TMPDIR:-/tmp}"/*) GOLANGCI_LINT_CACHE=$run/cache ;;
    *) GOLANGCI_LINT_CACHE=${GOLANGCI_LINT_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/golangci-lint}/$(pwd | cksum | tr ' ' -) ;;
  esac
  export GOLANGCI_LINT_CACHE
  set -- "$@" --max-same-issues=0 --max-issues-per-linter=0 --uniq-by-line=false
fi
