# Shared by bin/jgo and build-jars, which set jgo_root.

# The stamp sets jgo_java, jgo_hash and jgo_home, and is as old as the build that it describes.
jgo_stamp=$jgo_root/target/launch/current

# Succeeds if nothing has changed since that build. A deleted file shows in its folder's time.
jgo_is_current() {
  [ -f "$jgo_stamp" ] && . "$jgo_stamp" && [ -x "$jgo_java" ] &&
    [ "$jgo_home" -ef "$jgo_root/target/launch/$jgo_hash" ] &&
    [ -z "$(find "$jgo_root/pom.xml" "$jgo_root/bin/lib" "$jgo_root"/*/pom.xml "$jgo_root"/*/src/main \
      -path "*/../testsuite/*" -prune -o -newer "$jgo_stamp" -print -quit)" ]
}
