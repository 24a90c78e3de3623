<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <fileSets>
    <fileSet>
      <directory>${project.build.directory}/home</directory>
      <outputDirectory>.</outputDirectory>
      <excludes>
        <exclude>cache/**</exclude>
      </excludes>
    </fileSet>
  </fileSets>
</assembly>
