# Under the permission model Node could not read the hook, and would not start.
if has_any "--permission --experimental-permission" "$@"; then hide_hooks; fi
