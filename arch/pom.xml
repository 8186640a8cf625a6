<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>jgo</groupId>
    <artifactId>jgo</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>jgo-arch</artifactId>
  <description>Architectures: registers, calling conventions, instruction encoding and pc tables.</description>

  <dependencies>
    <dependency>
      <groupId>jgo</groupId>
      <artifactId>jgo-objfile</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.github.icedland.iced</groupId>
      <artifactId>iced-x86</artifactId>
      <version>1.21.0</version>
    </dependency>
  </dependencies>
</project>
