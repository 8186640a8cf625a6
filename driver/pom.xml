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
</project>
