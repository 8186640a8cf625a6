<?xml version="1.0" encoding="UTF-8"?>
<!--
  Cross-compiles a Go helper into target/classes/native. With JAVA_HOME at a JDK 25:

      mvn generate-resources -Djgo.home=/where/jgo/is/unpacked
-->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.example</groupId>
  <artifactId>go-helper</artifactId>
  <version>1.0</version>
  <properties>
    <jgo.home>${project.basedir}/../..</jgo.home>
    <helper.targets>linux/amd64 linux/arm64 windows/amd64 darwin/arm64</helper.targets>
  </properties>
  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.0</version>
        <executions>
          <execution>
            <phase>generate-resources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <commandlineArgs>-cp "${jgo.home}/lib/*" src/build/BuildHelper.java src/main/go "${project.build.outputDirectory}" ${helper.targets}</commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
