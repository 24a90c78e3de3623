# Sourced by the other scripts: sets JAVA_HOME to a Java 21 or newer, as NiFi 2 needs, and JAVA_FEATURE to its version.
# With JAVA_TOOL=javac, only a JDK will do.

# A load ends before the JVM's compiler has caught up with it. Less inlining saves it a third of its CPU time.
LOAD_OPTIONS=(-XX:FreqInlineSize=50 -XX:InlineSmallCode=500)

java_feature() {
  sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "$1/release" 2>/dev/null
}

find_java() {
  local tool=${JAVA_TOOL:-java} on_path home
  on_path=$(readlink -f "$(command -v "$tool")" 2>/dev/null || true)
  for home in "${JAVA_HOME:-}" "${on_path%/bin/*}" /usr/lib/jvm/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/*; do
    [ -x "$home/bin/$tool" ] || continue
    JAVA_FEATURE=$(java_feature "$home" || true)
    if [ "${JAVA_FEATURE:-0}" -ge 21 ]; then
      export JAVA_HOME=$home
      return
    fi
  done
  echo "nifi-graflo needs Java 21 or newer, with $tool. Install a JDK, or point JAVA_HOME at one." >&2
  return 1
}

find_java
