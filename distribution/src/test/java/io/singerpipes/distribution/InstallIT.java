package io.singerpipes.distribution;

import static io.singerpipes.distribution.Installations.command;
import static io.singerpipes.distribution.Installations.run;
import static org.assertj.core.api.Assertions.assertThat;

import io.singerpipes.common.json.Json;
import io.singerpipes.testkit.clickhouse.ClickHouseDatabase;
import io.singerpipes.testkit.clickhouse.ClickHouseServer;
import io.singerpipes.testkit.contract.LongForm;
import io.singerpipes.testkit.process.Executable;
import io.singerpipes.testkit.process.Folder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The routes of docs/install.md. */
class InstallIT {
    @AutoClose
    private static final Folder UNPACKED = Folder.temporary();

    private static final Path BIN = Installations.unpack(UNPACKED.resolve("my tools"));
    private static final Path LIB = BIN.resolveSibling("lib");

    @AutoClose
    private final Folder folder = Folder.temporary();

    @Test
    void theArchiveHasEveryExecutable() {
        assertThat(Installations.names(BIN)).isEqualTo(Installations.executables());
        for (String name : Installations.executables()) {
            assertThat(run(command(BIN.resolve(name), "--version")).succeeded().stdout())
                    .isEqualTo(name + " " + Installations.VERSION + "\n");
        }
    }

    @Test
    void theArchiveLoadsAStream() {
        assertLoads(BIN);
    }

    @Test
    void theWheelLoadsAStream() {
        Path bin = Installations.pipInstall(Installations.WHEEL, folder);
        assertThat(Installations.names(bin)).containsAll(Installations.executables());
        assertLoads(bin);
    }

    /** It builds the last commit, not the working tree. */
    @Test
    @LongForm
    void theGitUrlLoadsAStream() {
        assertLoads(Installations.pipInstall("git+" + Executable.ROOT.toUri(), folder));
    }

    @Test
    void theGitUrlSaysThatItNeedsMaven() {
        ProcessBuilder build =
                command(Installations.python(), "-B", "-c", "import maven_backend; maven_backend.build_wheel('.')");
        build.environment()
                .put(
                        "PYTHONPATH",
                        Executable.ROOT.resolve("distribution/python").toString());
        build.environment().put("PATH", folder.path().toString());
        assertThat(run(build).failed("needs Maven and a JDK 17").stderr()).hasLineCount(1);
    }

    @Test
    void aJarThatNoExecutableLoadsIsLeftOut() throws IOException {
        Path stale = Files.createTempFile(Executable.ROOT.resolve("target/dist/lib"), "stale", ".jar");
        try {
            assertThat(Contents.of(Executable.ROOT).files())
                    .containsKey("lib/tap-json.jar")
                    .doesNotContainValue(stale);
        } finally {
            Files.delete(stale);
        }
        assertThat(Installations.names(LIB)).noneMatch(jar -> jar.matches(".*(testkit|testcontainers|junit).*"));
    }

    @Test
    void everyLibraryHasItsLicenceNamed() throws IOException {
        String notices = Files.readString(BIN.resolveSibling("THIRD-PARTY.md"));
        List<String> unnamed = Installations.names(LIB).stream()
                .map(jar -> jar.replaceFirst("(-\\d.*)?\\.jar", ""))
                .filter(name -> !name.startsWith("singer-")
                        && !Installations.executables().contains(name))
                .filter(name -> !notices.contains("`" + name + "`"))
                .toList();
        assertThat(unnamed)
                .as("libraries that distribution/THIRD-PARTY.md lacks")
                .isEmpty();
    }

    @Test
    void rocksDbKeepsTheSupportedPlatforms() throws IOException {
        Path jar = Installations.names(LIB).stream()
                .map(LIB::resolve)
                .filter(RocksDbJar::is)
                .findAny()
                .orElseThrow();
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            assertThat(zip.stream().map(ZipEntry::getName).filter(name -> name.startsWith("librocksdbjni")))
                    .containsExactlyInAnyOrder(
                            "librocksdbjni-linux64.so",
                            "librocksdbjni-linux64-musl.so",
                            "librocksdbjni-linux-aarch64.so",
                            "librocksdbjni-linux-aarch64-musl.so",
                            "librocksdbjni-osx-x86_64.jnilib",
                            "librocksdbjni-osx-arm64.jnilib");
        }
    }

    /** The first load of docs/install.md. */
    private void assertLoads(Path bin) {
        try (ClickHouseDatabase database = ClickHouseServer.shared().newDatabase()) {
            folder.write("config.json", Json.text(database.config()));
            ProcessBuilder shell =
                    command("bash", "-o", "pipefail", "-c", "tap-json | target-clickhouse --config config.json");
            shell.environment().put("PATH", bin + File.pathSeparator + System.getenv("PATH"));
            run(shell.directory(folder.path().toFile()), "{\"id\": 1, \"name\": \"Ada\"}")
                    .succeeded();
            assertThat(database.rows("SELECT id, name FROM records")).containsExactly("1|Ada");
        }
    }
}
