# Surefire writes its reports unasked. The output says which modules were never built.
if ! has_any "-h --help -v --version" "$@"; then
  claim
  # A quiet build does not say that it skipped the modules that need a failed one.
  if has_any "-q --quiet" "$@" && grep -qs "<module>" pom.xml; then : >"$run/fail-fast"; fi
  has_any "-ff --fail-fast -fn --fail-never -fae --fail-at-end" "$@" || set -- --fail-at-end "$@"
  {
    "$real" "$@"
    echo $? >"$run/status"
  } | tee "$run/output"
  exit "$(cat "$run/status")"
fi
