<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>jgo</groupId>
    <artifactId>jgo</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>jgo-driver</artifactId>
  <description>The jgo command: package loading, the build graph and the cache.</description>

  <properties>
    <!-- A GOROOT whose sources go into the release; by default, a folder that does not exist. -->
    <jgo.bundledGoRoot>${project.build.directory}/no-go-root</jgo.bundledGoRoot>
  </properties>
  <dependencies>
    <dependency>
      <groupId>jgo</groupId>
      <artifactId>jgo-asm</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>jgo</groupId>
      <artifactId>jgo-compile</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>jgo</groupId>
      <artifactId>jgo-link</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>jgo</groupId>
      <artifactId>jgo-nm</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>jgo</groupId>
      <artifactId>jgo-objfile</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>jgo</groupId>
      <artifactId>jgo-runtime-go</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- bin/jgo runs this module's jar with those in target/lib. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.7.1</version>
        <configuration>
          <descriptors>
            <descriptor>src/package/assembly.xml</descriptor>
          </descriptors>
          <finalName>jgo-${project.version}</finalName>
          <appendAssemblyId>false</appendAssemblyId>
          <attach>false</attach>
          <tarLongFileMode>posix</tarLongFileMode>
        </configuration>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
