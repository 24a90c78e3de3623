<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.nifigraflo</groupId>
    <artifactId>nifi-graflo</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>nifi-graflo-bench</artifactId>
  <description>The benchmark behind bin/bench. It is never shipped, and no build runs it</description>

  <properties>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.nifigraflo</groupId>
      <artifactId>nifi-graflo-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.nifigraflo</groupId>
      <artifactId>nifi-graflo-templates</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- For the baseline, which must use the same driver as the store. -->
    <dependency>
      <groupId>io.nifigraflo</groupId>
      <artifactId>nifi-graflo-store-arangodb</artifactId>
    </dependency>
    <dependency>
      <groupId>io.nifigraflo</groupId>
      <artifactId>nifi-graflo-store-testkit</artifactId>
    </dependency>
    <dependency>
      <groupId>io.nifigraflo</groupId>
      <artifactId>nifi-graflo-store-neo4j-testkit</artifactId>
    </dependency>
    <dependency>
      <groupId>io.nifigraflo</groupId>
      <artifactId>nifi-graflo-server-tests</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>bench</finalName>
  </build>

  <profiles>
    <!-- bin/bench turns this on, to gather what a run needs. -->
    <profile>
      <id>bench</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <id>class-path</id>
                <phase>package</phase>
                <goals>
                  <goal>build-classpath</goal>
                </goals>
                <configuration>
                  <includeScope>runtime</includeScope>
                  <outputFile>${project.build.directory}/class-path</outputFile>
                </configuration>
              </execution>
              <execution>
                <id>stock-nars</id>
                <phase>package</phase>
                <goals>
                  <goal>copy</goal>
                </goals>
                <configuration>
                  <outputDirectory>${project.build.directory}/stock-nars</outputDirectory>
                  <stripVersion>true</stripVersion>
                  <artifactItems>
                    <artifactItem>
                      <groupId>org.apache.nifi</groupId>
                      <artifactId>nifi-standard-shared-nar</artifactId>
                      <version>${nifi.version}</version>
                      <type>nar</type>
                    </artifactItem>
                    <artifactItem>
                      <groupId>org.apache.nifi</groupId>
                      <artifactId>nifi-record-serialization-services-nar</artifactId>
                      <version>${nifi.version}</version>
                      <type>nar</type>
                    </artifactItem>
                  </artifactItems>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
