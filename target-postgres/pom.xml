<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.singerpipes</groupId>
    <artifactId>singer-pipes</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>target-postgres</artifactId>
  <description>Loads Singer streams into PostgreSQL tables.</description>

  <properties>
    <main.class>io.singerpipes.target.postgres.TargetPostgres</main.class>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.singerpipes</groupId>
      <artifactId>singer-common</artifactId>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
    </dependency>
    <!-- The driver's annotations, which javac warns of if it cannot read them. -->
    <dependency>
      <groupId>org.checkerframework</groupId>
      <artifactId>checker-qual</artifactId>
      <version>3.55.1</version>
      <scope>provided</scope>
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
