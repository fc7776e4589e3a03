package io.singerpipes.tap.kafka.pipeline;

import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.failure.UsageException;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.tap.kafka.cluster.TopicLayout;
import io.singerpipes.tap.kafka.config.TapSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.rocksdb.NativeLibraryLoader;

/** The folders in which Kafka Streams keeps its copy of the state. The topics have the original. */
final class LocalState {
    private LocalState() {}

    /** The folder of {@code pipeline_id}. */
    static Path root(Settings settings) {

        return settings.find(TapSettings.STATE_DIR)
                .orElseGet(() -> caches().resolve("singer-pipes/tap-kafka"))
                .resolve("tap-kafka." + TapSettings.pipelineId(settings));
    }

    /**
     * Makes an instance's folder. The output's id in its name keeps it from serving another cluster, or the pipeline
     * after a reset from another machine. Its first partition lets several instances run on one machine.
     */
    static Path prepare(Settings settings, TopicLayout output) {
        int first = settings.get(TapSettings.PARTITIONS).stream()
                .min(Integer::compare)
                .orElse(0);
        Path folder = root(settings).resolve(output.id() + "." + first);
        try {
            Files.createDirectories(folder);
            // Left to itself, RocksDB unpacks into the temporary folder, where each killed run would leave a copy.
            NativeLibraryLoader.getInstance()
                    .loadLibrary(folder.toAbsolutePath().toString());
            return folder;
        } catch (IOException failure) {
            throw RunException.cannot("write the local state in " + folder + " (state_dir)", failure);
        }
    }

    static void remove(Settings settings) {
        Path root = root(settings);
        try {
            FileUtils.deleteDirectory(root.toFile());
        } catch (IOException failure) {
            throw RunException.cannot("remove " + root, failure);
        }
    }

    /** Java's user.home is "?" for a user whom the system has no entry for, as is common in a container. */
    private static Path caches() {
        Path home = Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")));
        return Stream.of(Path.of(System.getenv().getOrDefault("XDG_CACHE_HOME", "")), home.resolve(".cache"))
                .filter(Path::isAbsolute)
                .findFirst()
                .orElseThrow(() -> new UsageException("this user has no home folder, so state_dir must be set"));
    }
}
