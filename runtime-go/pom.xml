<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>jgo</groupId>
    <artifactId>jgo</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>jgo-runtime-go</artifactId>
  <description>The Go side of the toolchain: Go's sources and the runtime calls that code makes.</description>
</project>
