package dev.dropldr.target.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dropldr.target.Batch;
import dev.dropldr.value.Interval;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Rows that are read as the Java objects that JDBC binds. This is tuned code: the common values are kept in arrays of
 * primitives, since objects that wait for a segment's end take five times the memory, and the collector copies each.
 */
public final class ValueBatch implements Batch {
    private static final int VALUE_BYTES = Long.BYTES + Integer.BYTES;
    private static final int ROW_BYTES = Long.BYTES + 2 * Integer.BYTES;

    /** What an object costs in memory besides its characters or bytes. */
    private static final int OBJECT_BYTES = 48;

    /** Longer text is an object at once, to spare a copy. */
    private static final int SHARED_TEXT_BYTES_MAX = 4096;

    /** A value is a word and a note. The note's top bits are its form, and the rest is a detail. */
    private static final int DETAIL_BITS = 30;

    /** The word is an index in {@link #objects}, or -1 for NULL. */
    private static final int OBJECT = 0;
    /** An offset in {@link #texts}, and a length. */
    private static final int TEXT = 1;
    /** An unscaled value, and a scale. */
    private static final int NUMBER = 2;
    /** A second, and a nanosecond. */
    private static final int DATE_TIME = 3;

    private final int width;
    private final boolean takesNul;
    private @Nullable Object[] objects = new Object[16];
    private long[] words = new long[256];
    private int[] notes = new int[256];
    private byte[] texts = new byte[SHARED_TEXT_BYTES_MAX];
    private long[] bytesBefore = new long[256];
    private int[] textBytesBefore = new int[256];
    private int[] objectsBefore = new int[256];
    private int values;
    private int textBytes;
    private long bytes;
    private int rows;
    private int objectCount;

    /** The rows that another thread may be reading. */
    private int lentRows;

    public ValueBatch(int width, boolean takesNul) {
        this.width = width;
        this.takesNul = takesNul;
    }

    public @Nullable Object value(int row, int parameter) {
        long word = words[row * width + parameter];
        int note = notes[row * width + parameter];
        int detail = note & ((1 << DETAIL_BITS) - 1);
        return switch (note >>> DETAIL_BITS) {
            case TEXT -> new String(texts, (int) word, detail, UTF_8);
            case NUMBER -> BigDecimal.valueOf(word, detail);
            case DATE_TIME -> LocalDateTime.ofEpochSecond(word, detail, ZoneOffset.UTC);
            default -> word < 0 ? null : objects[(int) word];
        };
    }

    /** The finished rows, only to be read. They share this batch's memory, and stay as they are until {@link #reclaim}. */
    ValueBatch lend() {
        ValueBatch lent = new ValueBatch(width, takesNul);
        lent.objects = objects;
        lent.words = words;
        lent.notes = notes;
        lent.texts = texts;
        lent.bytesBefore = bytesBefore;
        lentRows = rows;
        return lent;
    }

    void reclaim() {
        lentRows = 0;
    }

    long bytesOf(int from, int to) {
        return bytesBefore[to] - bytesBefore[from];
    }

    @Override
    public int rows() {
        return rows;
    }

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public void truncate(int kept) {
        if (kept < lentRows) {
            objects = objects.clone();
            words = words.clone();
            notes = notes.clone();
            texts = texts.clone();
            bytesBefore = bytesBefore.clone();
            lentRows = 0;
        }
        Arrays.fill(objects, objectsBefore[kept], objectCount, null);
        objectCount = objectsBefore[kept];
        values = kept * width;
        textBytes = textBytesBefore[kept];
        bytes = bytesBefore[kept];
        rows = kept;
    }

    @Override
    public boolean takesNul() {
        return takesNul;
    }

    @Override
    public void beginRow() {
        if (rows + 1 == bytesBefore.length) {
            bytesBefore = Arrays.copyOf(bytesBefore, rows * 3 / 2);
            textBytesBefore = Arrays.copyOf(textBytesBefore, bytesBefore.length);
            objectsBefore = Arrays.copyOf(objectsBefore, bytesBefore.length);
        }
        if (values + width > words.length) {
            words = Arrays.copyOf(words, values * 3 / 2 + width);
            notes = Arrays.copyOf(notes, words.length);
        }
    }

    @Override
    public void putNull() {
        add(OBJECT, -1, 0);
    }

    @Override
    public void putText(byte[] utf8, int from, int to) {
        int length = to - from;
        if (length > SHARED_TEXT_BYTES_MAX) {
            add(new String(utf8, from, length, UTF_8), length);
            return;
        }
        if (textBytes + length > texts.length) {
            texts = Arrays.copyOf(texts, textBytes + textBytes / 2 + length);
        }
        System.arraycopy(utf8, from, texts, textBytes, length);
        add(TEXT, textBytes, length);
        textBytes += length;
        bytes += length;
    }

    @Override
    public void putNumber(long unscaled, int scale) {
        add(NUMBER, unscaled, scale);
    }

    @Override
    public void putNumber(BigDecimal value) {
        add(value, value.precision());
    }

    @Override
    public void putDouble(double value) {
        add(value, 0);
    }

    @Override
    public void putBoolean(boolean value) {
        add(value, 0);
    }

    @Override
    public void putDateTime(long localSecond, int nano) {
        add(DATE_TIME, localSecond, nano);
    }

    @Override
    public void putZonedDateTime(long localSecond, int nano, int offsetSeconds) {
        LocalDateTime local = LocalDateTime.ofEpochSecond(localSecond, nano, ZoneOffset.UTC);
        add(local.atOffset(ZoneOffset.ofTotalSeconds(offsetSeconds)), OBJECT_BYTES);
    }

    @Override
    public void putInterval(int months, Duration time) {
        add(new Interval(months, time), 0);
    }

    @Override
    public void putBytes(byte[] source, int from, int to) {
        add(Arrays.copyOfRange(source, from, to), to - from);
    }

    @Override
    public void endRow() {
        bytes += ROW_BYTES + (long) width * VALUE_BYTES;
        bytesBefore[++rows] = bytes;
        textBytesBefore[rows] = textBytes;
        objectsBefore[rows] = objectCount;
    }

    private void add(Object value, int size) {
        if (objectCount == objects.length) {
            objects = Arrays.copyOf(objects, objectCount * 3 / 2);
        }
        add(OBJECT, objectCount, 0);
        objects[objectCount++] = value;
        bytes += OBJECT_BYTES + size;
    }

    private void add(int form, long word, int detail) {
        words[values] = word;
        notes[values++] = form << DETAIL_BITS | detail;
    }
}
