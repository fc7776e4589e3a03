package io.singerpipes.target.postgres.encoding;

import static java.util.Objects.requireNonNull;

import io.singerpipes.common.protocol.Line;
import io.singerpipes.common.protocol.RecordMessage;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The encoded rows of one batch, and the record that each came from. */
public final class Rows {
    private static final byte[] NO_BYTES = {};

    /** What a row takes beside its bytes. */
    private static final int ROW_OVERHEAD = 32;

    /** Roughly what a few small objects take, such as those of an entry in a map. */
    private static final int ENTRY_OVERHEAD = 72;

    private final Blocks blocks;
    private final BitSet deletions = new BitSet();
    private final Map<Integer, byte[]> defaulted = new HashMap<>();
    private final @Nullable List<RecordMessage> records;
    private final List<Bytes> blockOfRow = new ArrayList<>();
    private final List<String> files = new ArrayList<>();
    private int[] ends = new int[16];
    private long[] lines = new long[ends.length];
    private long memory;

    /** The first starts small, as a run may have thousands of streams with a few records each. */
    private Bytes block = new Bytes(256);

    /** Without {@code keepsRecords}, only the place of each record is kept. */
    public Rows(Blocks blocks, boolean keepsRecords) {
        this.blocks = blocks;
        this.records = keepsRecords ? new ArrayList<>() : null;
    }

    /** Adds a record's row, or nothing if the encoder throws. */
    public void add(RecordMessage record, boolean deletion, RowEncoder encoder) {
        if (block.size() >= Blocks.FULL) {
            block = blocks.take();
        }
        int start = block.size();
        encoder.encode(record, deletion, block);
        memory += block.size() - start + ROW_OVERHEAD;
        int row = count();
        if (row == ends.length) {
            ends = Arrays.copyOf(ends, 2 * row);
            lines = Arrays.copyOf(lines, 2 * row);
        }
        ends[row] = block.size();
        lines[row] = record.line().number();
        files.add(record.line().file());
        blockOfRow.add(block);
        if (deletion) {
            deletions.set(row);
        }
        byte[] bits = encoder.defaulted();
        if (bits != null) {
            defaulted.put(row, bits);
            memory += bits.length + ENTRY_OVERHEAD;
        }
        if (records != null) {
            records.add(record.copy());
            memory += record.line().length() + 2 * ENTRY_OVERHEAD;
        }
    }

    public int count() {
        return blockOfRow.size();
    }

    public long memory() {
        return memory;
    }

    public boolean hasDeletions() {
        return !deletions.isEmpty();
    }

    public boolean needsDefaults() {
        return !defaulted.isEmpty();
    }

    /** A row's record, if they are kept. */
    public RecordMessage record(int row) {
        return requireNonNull(records).get(row);
    }

    /** Where a row's record stood in the input. */
    public String place(int row) {
        return Line.place(lines[row], files.get(row));
    }

    public void write(int from, int to, DataOutputStream out) throws IOException {
        for (int row = from; row < to; row++) {
            int start = start(row);
            out.write(blockOfRow.get(row).array(), start, ends[row] - start);
        }
    }

    /**
     * Writes each row with two more values after its {@code fields}: its number from 1, negated for a deletion, and its
     * {@link RowEncoder#defaulted} bits.
     */
    public void writeNumbered(int from, int to, int fields, DataOutputStream out) throws IOException {
        for (int row = from; row < to; row++) {
            int start = start(row) + Short.BYTES;
            out.writeShort(fields + 2);
            out.write(blockOfRow.get(row).array(), start, ends[row] - start);
            out.writeInt(Integer.BYTES);
            out.writeInt(deletions.get(row) ? -(row + 1) : row + 1);
            byte[] bits = defaulted.getOrDefault(row, NO_BYTES);
            out.writeInt(bits.length == 0 ? Bytes.NULL_LENGTH : bits.length);
            out.write(bits);
        }
    }

    /** Gives up the rows' bytes, once they are stored. */
    public void release() {
        for (int row = 0; row < count(); row++) {
            if (startsBlock(row)) {
                blocks.giveBack(blockOfRow.get(row));
            }
        }
    }

    private int start(int row) {
        return startsBlock(row) ? 0 : ends[row - 1];
    }

    private boolean startsBlock(int row) {
        return row == 0 || ends[row - 1] >= Blocks.FULL;
    }
}
