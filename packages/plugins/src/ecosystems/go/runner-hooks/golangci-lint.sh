# By default it prints three findings of a kind, 50 a linter and one a line.
if [ "$(subcommand "$@")" = run ] && ! has_any "-h --help --" "$@"; then
  claim
  set -- "$@" --max-same-issues=0 --max-issues-per-linter=0 --uniq-by-line=false
fi
