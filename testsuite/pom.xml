<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>jgo</groupId>
    <artifactId>jgo</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>jgo-testsuite</artifactId>
  <description>End-to-end tests, Go's own suites, and comparisons with gc.</description>

  <dependencies>
    <dependency>
      <groupId>jgo</groupId>
      <artifactId>jgo-driver</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
