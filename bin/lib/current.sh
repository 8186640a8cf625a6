# Shared by bin/jgo and set-up, which set jgo_root.

# A release may be read-only, so what set-up makes for it goes to the user's cache.
if [ -f "$jgo_root/pom.xml" ]; then
  jgo_launch=$jgo_root/target/launch
else
  jgo_launch=${XDG_CACHE_HOME:-$HOME/.cache}/jgo/launch
fi

# The stamp sets jgo_java, jgo_hash, jgo_home and jgo_origin, and is as old as the set-up's start.
jgo_stamp=$jgo_launch/current

# Succeeds if nothing has changed since then. A deleted file shows in its folder's time.
jgo_is_current() {
  [ -f "$jgo_stamp" ] && . "$jgo_stamp" && [ -x "$jgo_java" ] &&
    [ "${jgo_origin:-}" -ef "$jgo_root" ] && [ "$jgo_home" -ef "$jgo_launch/$jgo_hash" ] &&
    [ -z "$(jgo_changes)" ]
}

jgo_changes() {
  if [ -f "$jgo_root/pom.xml" ]; then
    exec find "$jgo_root/pom.xml" "$jgo_root/bin/lib" "$jgo_root"/*/pom.xml "$jgo_root"/*/src/main \
      -path "*/../testsuite/*" -prune -o -newer "$jgo_stamp" -print -quit
  fi
  # Unpacking restores a file's time, but not the time of its last change of status.
  exec find "$jgo_root/lib" -cnewer "$jgo_stamp" -print -quit
}
