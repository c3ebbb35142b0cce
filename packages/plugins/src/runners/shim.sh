# The start of every shim. install.ts puts `hooks`, `hide_hooks` and `show_hooks` above it, and the runners' scripts below.
program=${0##*/}
bin=${0%/*}
captures=${bin%/*}
if [ "$bin" = "$hooks/by-path" ]; then
  real=$1
  captures=${HERMES_LOOP_CAPTURE-}
  shift
else
  # Only the folders after this one are searched, so that two shims never call each other.
  real=$(PATH=${PATH##*"$bin":} && command -v "$program") || {
    echo "$program: not found" >&2
    exit 127
  }
  # A task runner may drop every variable but PATH, so PATH alone is enough to say where the results go.
  case :$PATH: in *:"$bin":*) : "${HERMES_LOOP_CAPTURE:=$captures}" ;; esac
fi
[ -n "$captures" ] && [ "${HERMES_LOOP_CAPTURE-}" = "$captures" ] || exec "$real" "$@"
export HERMES_LOOP_CAPTURE

# Takes the text $2, with its separator $3, out of the variable named $1.
remove() {
  eval "value=\$3\${$1-}\$3"
  case $value in *"$3$2$3"*) value=${value%%"$3$2$3"*}$3${value#*"$3$2$3"} ;; *) return 0 ;; esac
  value=${value#"$3"}
  value=${value%"$3"}
  if [ -n "$value" ]; then export "$1=$value"; else unset "$1"; fi
}

# Puts it back: at the end if $4 is "last", else in front.
restore() {
  eval "value=\${$1-}"
  case $3$value$3 in *"$3$2$3"*) return 0 ;; esac
  if [ "$4" = last ]; then export "$1=${value:+$value$3}$2"; else export "$1=$2${value:+$3$value}"; fi
}

# Opens this start's folder, and hides the hooks from whatever the tests start. $1 is where the runner will move to.
claim() {
  folder=${1:-.}
  run=$(mktemp -d "$captures/$runner.XXXXXX") || exit
  (CDPATH= cd "$folder" && pwd -P) >"$run/cwd"
  [ -e "$captures/coverage" ] && wants_coverage=1 || wants_coverage=
  only_files=${HERMES_LOOP_ONLY-}
  only_names=${HERMES_LOOP_NAMES-}
  only_titles=${HERMES_LOOP_TITLES-}
  unset HERMES_LOOP_CAPTURE HERMES_LOOP_ONLY HERMES_LOOP_NAMES HERMES_LOOP_TITLES
  remove PATH "$captures/bin" :
  hide_hooks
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

# Prints a regular expression that matches any line of $1.
any_of() {
  printf %s "$1" | sed 's/[][\\^$.*+?(){}|]/\\&/g' | tr '\n' '|' | sed 's/|$//'
}

# In a recorded run, says that code of the language $1 runs here, where its marks can write.
hears() {
  [ -z "${HERMES_LOOP_LOG-}" ] || printf '{"hears":"%s"}\n' "$1" >>"$HERMES_LOOP_LOG"
}

newline='
'
# A script may have set a variable anew, as in `NODE_OPTIONS=--experimental-vm-modules jest` or `PYTHONPATH=src pytest`.
show_hooks
