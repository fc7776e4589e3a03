<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.singerpipes</groupId>
    <artifactId>singer-pipes</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>target-rabbitmq</artifactId>
  <description>Publishes Singer records to RabbitMQ.</description>

  <properties>
    <main.class>io.singerpipes.target.rabbitmq.RabbitMqTarget</main.class>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.singerpipes</groupId>
      <artifactId>singer-rabbitmq</artifactId>
    </dependency>
    <dependency>
      <groupId>commons-codec</groupId>
      <artifactId>commons-codec</artifactId>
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
