if [ "$(subcommand "$@")" = test ] && ! has_any "-h --help --watch" "$@"; then
  claim "$(value_of --cwd "$@")"
  # Bun writes one JUnit file: that of bunfig.toml, else that of the last flag. The other one gets a copy.
  flagged=$(value_of --reporter-outfile "$@")
  setting="^[[:space:]]*\(reporter\.\)\{0,1\}junit[[:space:]]*=[[:space:]]*[\"']\([^\"']*\).*"
  configured=$(sed -n "s/$setting/\2/p" "$folder/bunfig.toml" 2>/dev/null)
  count=$#
  for argument; do [ "$argument" = -- ] || set -- "$@" "$argument"; done
  shift "$count"
  if [ -n "$only_files" ]; then
    set -f && IFS=$newline && set -- "$@" $only_files && unset IFS
  fi
  if [ -n "$only_titles" ] && ! has_any "-t --test-name-pattern" "$@"; then
    set -- "$@" "--test-name-pattern=(^| )($(any_of "$only_titles"))\$"
  fi
  if [ -n "${HERMES_LOOP_LOG-}" ]; then
    # What Bun starts gets the environment that Bun began with, so these cannot wait for the preload.
    export HERMES_LOOP_WORKER=$$ NODE_OPTIONS="--require \"$hooks/record-preload.cjs\" ${NODE_OPTIONS-}"
    set -- "$@" "--preload=$hooks/record-bun.mjs"
  fi
  if [ -n "$wants_coverage" ] && ! has_any "--coverage-dir --coverage-reporter" "$@"; then
    set -- "$@" --coverage --coverage-reporter=lcov "--coverage-dir=$run"
  fi
  if has --bail "$@"; then : >"$run/fail-fast"; fi
  "$real" "$@" --reporter=junit "--reporter-outfile=$run/results"
  status=$?
  cd "$folder" || exit "$status"
  if [ -f "$run/results" ]; then
    [ -z "$flagged" ] || { mkdir -p "$(dirname "$flagged")" && cp "$run/results" "$flagged"; }
  elif [ -f "$configured" ] && ! [ "$run/cwd" -nt "$configured" ]; then
    cp "$configured" "$run/results"
  fi
  exit "$status"
fi
hears javascript
