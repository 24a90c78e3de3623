<?xml version="1.0" encoding="UTF-8"?>
<!-- Keeps Maven away from the repositories that third-party POMs declare. Mirrors in your own settings come first. -->
<settings xmlns="http://maven.apache.org/SETTINGS/1.2.0">
  <mirrors>
    <mirror>
      <id>central-only</id>
      <mirrorOf>external:*,!central</mirrorOf>
      <url>file:///blocked</url>
      <blocked>true</blocked>
    </mirror>
  </mirrors>
</settings>
