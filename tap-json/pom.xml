<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.singerpipes</groupId>
    <artifactId>singer-pipes</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>tap-json</artifactId>
  <description>Reads JSON files or standard input as a Singer stream.</description>

  <properties>
    <main.class>io.singerpipes.tap.json.TapJson</main.class>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.singerpipes</groupId>
      <artifactId>singer-common</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
      <version>1.28.0</version>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
    </dependency>
    <dependency>
      <groupId>io.singerpipes</groupId>
      <artifactId>singer-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
