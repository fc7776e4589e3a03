package io.singerpipes.tap.rabbitmq.buffer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.singerpipes.common.failure.RunException;
import io.singerpipes.common.settings.Settings;
import io.singerpipes.common.store.Retries;
import io.singerpipes.common.store.StoreException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A list of messages, and a hash with the id of the run that owns it and the position of its head. Each run counts
 * positions from zero under a new id. That makes an older state harmless, and shuts out a second tap with the same key.
 */
public final class RedisBuffer implements AutoCloseable {
    /** The trim comes first, as Redis lets a script that has written go on even when its memory is full. */
    private static final String CLAIM = """
            local id, head, queue = unpack(redis.call('HMGET', KEYS[2], 'id', 'head', 'queue'))
            if queue and queue ~= ARGV[2] and redis.call('LLEN', KEYS[1]) > 0 then
              return redis.error_reply('ERR it holds messages of another queue, ' .. queue .. '. Set buffer.key.')
            end
            local confirmed = 0
            for i = 3, #ARGV, 2 do
              if ARGV[i] == id then confirmed = math.max(0, ARGV[i + 1] - head) end
            end
            redis.call('LTRIM', KEYS[1], confirmed, -1)
            redis.call('HSET', KEYS[2], 'id', ARGV[1], 'head', 0, 'queue', ARGV[2])
            return redis.call('LLEN', KEYS[1])
            """;

    private static final String AS_OWNER = """
            local id, head = unpack(redis.call('HMGET', KEYS[2], 'id', 'head'))
            if id ~= ARGV[1] then
              return redis.error_reply('ERR another tap has taken it over, or Redis has lost it')
            end
            local position = ARGV[2] - head
            """;

    private static final String READ = AS_OWNER + """
            return redis.call('LRANGE', KEYS[1], position, position + ARGV[3] - 1)
            """;

    /** A repeat after a lost answer adds nothing. It still writes, so that WAITAOF has something to wait for. */
    private static final String APPEND = AS_OWNER + """
            local length = redis.call('LLEN', KEYS[1])
            if length == position then
              for i = 3, #ARGV, 1000 do
                redis.call('RPUSH', KEYS[1], unpack(ARGV, i, math.min(i + 999, #ARGV)))
              end
            elseif length ~= position + #ARGV - 2 then
              return redis.error_reply('ERR something else has added or removed messages')
            end
            return redis.call('HSET', KEYS[2], 'id', id)
            """;

    private static final String REMOVE = AS_OWNER + """
            redis.call('LTRIM', KEYS[1], position, -1)
            return redis.call('HSET', KEYS[2], 'head', ARGV[2])
            """;

    private static final int PAGE_BYTES = 4 << 20;
    private static final int MOST_IN_A_PAGE = 2000;

    private final RedisConnection redis;
    private final List<byte[]> keys;
    private final String queue;
    private final boolean awaitsDisk;
    private String id = "";
    private long head;
    private long end;
    private long pageSize = 1;

    /** {@code settings} are those under {@code buffer}. */
    public RedisBuffer(Settings settings, String queue, Retries retries) {
        String key = settings.find(BufferSettings.KEY).orElse("tap-rabbitmq:" + queue);
        this.redis = new RedisConnection(settings, retries);
        this.keys = List.of(bytes(key), bytes(key + ":position"));
        this.queue = queue;
        this.awaitsDisk = Durability.needsAwaiting(settings, redis);
    }

    /**
     * Takes the buffer over for a run, without what is confirmed.
     *
     * @param confirmed positions by the id of their run
     * @return how many messages are left, which now start at position zero
     */
    public long claim(String runId, Map<String, Long> confirmed) {
        id = runId;
        List<byte[]> marks = new ArrayList<>();
        confirmed.forEach((run, position) -> marks.addAll(List.of(bytes(run), bytes(position))));
        end = (Long) run(CLAIM, queue, marks, false);
        return end;
    }

    /** The next few megabytes of messages from position {@code from}, and before {@code to}. */
    public List<byte[]> read(long from, long to) {
        List<byte[]> page = ((List<?>) run(READ, from, List.of(bytes(Math.min(pageSize, to - from))), false))
                .stream().map(byte[].class::cast).toList();
        if (page.isEmpty()) {
            throw new RunException("something else has removed messages from the buffer in " + redis);
        }
        long largest = page.stream().mapToLong(entry -> entry.length + 1L).max().orElseThrow();
        pageSize = Math.max(1, Math.min(Math.min(4 * pageSize, MOST_IN_A_PAGE), PAGE_BYTES / largest));
        return page;
    }

    /** Returns once the entries are on Redis's disk. */
    public void append(List<byte[]> entries) {
        run(APPEND, end, entries, awaitsDisk);
        end += entries.size();
    }

    public void removeUpTo(long position) {
        if (position > head) {
            run(REMOVE, position, List.of(), false);
            head = position;
        }
    }

    @Override
    public void close() {
        redis.close();
    }

    private Object run(String script, Object first, List<byte[]> more, boolean durably) {
        List<byte[]> arguments = new ArrayList<>(List.of(bytes(id), bytes(first)));
        arguments.addAll(more);
        return redis.call(client -> {
            Object answer = client.eval(bytes(script), keys, arguments);
            // The wait also ends without a sync, as when an operator unblocks the client.
            if (durably && client.waitAOF(1, 0, 0).getKey() < 1) {
                throw StoreException.passing(redis + " has not synced the buffer to its disk", null);
            }
            return answer;
        });
    }

    private static byte[] bytes(Object value) {
        return value.toString().getBytes(UTF_8);
    }
}
