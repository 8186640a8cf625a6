<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>jgo</groupId>
    <artifactId>jgo</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>jgo-link</artifactId>
  <description>The linker: archives to an executable.</description>

  <dependencies>
    <dependency>
      <groupId>jgo</groupId>
      <artifactId>jgo-arch</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>jgo</groupId>
      <artifactId>jgo-objfile</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
