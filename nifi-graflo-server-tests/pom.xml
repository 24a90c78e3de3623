<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.nifigraflo</groupId>
    <artifactId>nifi-graflo</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>nifi-graflo-server-tests</artifactId>
  <description>Runs the templates on a real NiFi server, assembled from Maven artifacts</description>

  <properties>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.nifigraflo</groupId>
      <artifactId>nifi-graflo-store-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.hsqldb</groupId>
      <artifactId>hsqldb</artifactId>
      <version>2.7.4</version>
      <scope>test</scope>
    </dependency>
    <!-- These only make Maven package the distribution and the stock processors first. -->
    <dependency>
      <groupId>io.nifigraflo</groupId>
      <artifactId>nifi-graflo-cli</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.nifigraflo</groupId>
      <artifactId>nifi-graflo-test-standard-nar</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>nifi-server</id>
            <phase>package</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/nifi-lib</outputDirectory>
              <stripVersion>true</stripVersion>
              <artifactItems>
                <artifactItem><groupId>org.apache.nifi</groupId><artifactId>nifi-api</artifactId><version>${nifi.api.version}</version></artifactItem>
                <artifactItem><groupId>org.apache.nifi</groupId><artifactId>nifi-framework-api</artifactId><version>${nifi.version}</version></artifactItem>
                <artifactItem><groupId>org.apache.nifi</groupId><artifactId>nifi-nar-utils</artifactId><version>${nifi.version}</version></artifactItem>
                <artifactItem><groupId>org.apache.nifi</groupId><artifactId>nifi-properties</artifactId><version>${nifi.version}</version></artifactItem>
                <artifactItem><groupId>org.apache.nifi</groupId><artifactId>nifi-property-utils</artifactId><version>${nifi.version}</version></artifactItem>
                <artifactItem><groupId>org.apache.nifi</groupId><artifactId>nifi-python-framework-api</artifactId><version>${nifi.version}</version></artifactItem>
                <artifactItem><groupId>org.apache.nifi</groupId><artifactId>nifi-runtime</artifactId><version>${nifi.version}</version></artifactItem>
                <artifactItem><groupId>org.apache.nifi</groupId><artifactId>nifi-server-api</artifactId><version>${nifi.version}</version></artifactItem>
                <artifactItem><groupId>org.apache.nifi</groupId><artifactId>nifi-stateless-api</artifactId><version>${nifi.version}</version></artifactItem>
                <artifactItem><groupId>org.slf4j</groupId><artifactId>slf4j-api</artifactId><version>${slf4j.version}</version></artifactItem>
                <artifactItem><groupId>org.slf4j</groupId><artifactId>jul-to-slf4j</artifactId><version>${slf4j.version}</version></artifactItem>
                <artifactItem><groupId>org.slf4j</groupId><artifactId>jcl-over-slf4j</artifactId><version>${slf4j.version}</version></artifactItem>
                <artifactItem><groupId>org.slf4j</groupId><artifactId>log4j-over-slf4j</artifactId><version>${slf4j.version}</version></artifactItem>
                <artifactItem><groupId>ch.qos.logback</groupId><artifactId>logback-classic</artifactId><version>1.5.17</version></artifactItem>
                <artifactItem><groupId>ch.qos.logback</groupId><artifactId>logback-core</artifactId><version>1.5.17</version></artifactItem>
                <artifactItem><groupId>org.apache.nifi</groupId><artifactId>nifi-framework-nar</artifactId><version>${nifi.version}</version><type>nar</type></artifactItem>
                <artifactItem><groupId>org.apache.nifi</groupId><artifactId>nifi-jetty-nar</artifactId><version>${nifi.version}</version><type>nar</type></artifactItem>
                <artifactItem><groupId>org.apache.nifi</groupId><artifactId>nifi-server-nar</artifactId><version>${nifi.version}</version><type>nar</type></artifactItem>
                <artifactItem><groupId>org.apache.nifi</groupId><artifactId>nifi-provenance-repository-nar</artifactId><version>${nifi.version}</version><type>nar</type></artifactItem>
                <artifactItem><groupId>org.apache.nifi</groupId><artifactId>nifi-standard-services-api-nar</artifactId><version>${nifi.version}</version><type>nar</type></artifactItem>
                <artifactItem><groupId>org.apache.nifi</groupId><artifactId>nifi-standard-shared-nar</artifactId><version>${nifi.version}</version><type>nar</type></artifactItem>
                <artifactItem><groupId>org.apache.nifi</groupId><artifactId>nifi-record-serialization-services-nar</artifactId><version>${nifi.version}</version><type>nar</type></artifactItem>
                <artifactItem><groupId>org.apache.nifi</groupId><artifactId>nifi-dbcp-service-nar</artifactId><version>${nifi.version}</version><type>nar</type></artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>3.5.2</version>
        <configuration>
          <argLine>-Xmx1g -XX:TieredStopAtLevel=1 -Duser.timezone=Pacific/Chatham -Duser.language=tr -Duser.country=TR</argLine>
          <redirectTestOutputToFile>true</redirectTestOutputToFile>
          <systemPropertyVariables>
            <project.root>${maven.multiModuleProjectDirectory}</project.root>
            <nifi.graflo.home>${project.basedir}/../nifi-graflo-cli/target/home</nifi.graflo.home>
          </systemPropertyVariables>
          <properties>
            <configurationParameters>
              jqwik.database =
              junit.jupiter.execution.timeout.default = 5 m
            </configurationParameters>
          </properties>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
