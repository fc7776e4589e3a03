<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.singerpipes</groupId>
    <artifactId>singer-pipes</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>tap-kafka</artifactId>
  <description>Reads Kafka topics as Singer streams, with deduplication and temporal joins.</description>

  <properties>
    <main.class>io.singerpipes.tap.kafka.TapKafka</main.class>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.singerpipes</groupId>
      <artifactId>singer-common</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-clients</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-streams</artifactId>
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
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-streams-test-utils</artifactId>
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
