<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.nifigraflo</groupId>
    <artifactId>nifi-graflo</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>nifi-graflo-cli</artifactId>
  <description>The command line, and tests against the real NiFi engine and server</description>

  <dependencies>
    <dependency>
      <groupId>io.nifigraflo</groupId>
      <artifactId>nifi-graflo-store-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.nifigraflo</groupId>
      <artifactId>nifi-graflo-core</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
  </dependencies>
</project>
