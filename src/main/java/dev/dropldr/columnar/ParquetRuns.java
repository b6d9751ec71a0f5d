package dev.dropldr.columnar;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Reads Parquet's mix of repeated and bit-packed numbers, which holds levels and dictionary ids. This is tuned code:
 * it gives many at a time, where the library's reader makes several calls for each.
 */
final class ParquetRuns {
    private static final int GROUP = 8;

    private final ByteBuffer bytes;
    private final int width;
    private long left;
    private boolean packed;
    private int repeated;
    private long bit;

    /** @param bytes the runs, and nothing after them */
    ParquetRuns(ByteBuffer bytes, int width) {
        if (width < 0 || width > Integer.SIZE) {
            throw new IllegalArgumentException("a width of " + width + " bits");
        }
        this.bytes = bytes.slice().order(ByteOrder.LITTLE_ENDIAN);
        this.width = width;
    }

    void read(int[] into, int count) {
        int at = 0;
        while (at < count) {
            if (left == 0) {
                startRun();
            }
            int end = at + (int) Math.min(left, count - at);
            if (packed) {
                unpack(into, at, end);
            } else {
                Arrays.fill(into, at, end, repeated);
            }
            left -= end - at;
            at = end;
        }
    }

    /** Passes over the runs of up to {@code count} numbers, and returns the most that a packed one claims to hold. */
    long longestPacked(int count) {
        long longest = 0;
        for (long passed = 0; passed < count && bytes.remaining() > repeatedBytes(); passed += left) {
            startRun();
            longest = Math.max(longest, packed ? left : 0);
        }
        return longest;
    }

    private int repeatedBytes() {
        return (width + Byte.SIZE - 1) / Byte.SIZE;
    }

    private void startRun() {
        long header = 0;
        int next = -1;
        for (int shift = 0; next < 0 && shift < Integer.SIZE; shift += 7) {
            next = bytes.get();
            header |= (next & 0x7FL) << shift;
        }
        packed = (header & 1) == 1;
        left = header >> 1;
        if (packed) {
            bit = (long) Byte.SIZE * bytes.position();
            // Some writers leave out the padding of the last group.
            bytes.position((int) Math.min(bytes.limit(), bytes.position() + left * width));
            left *= GROUP;
        } else {
            repeated = (int) littleEndian(bytes.position(), repeatedBytes());
            bytes.position(bytes.position() + repeatedBytes());
        }
    }

    private void unpack(int[] into, int from, int to) {
        long mask = (1L << width) - 1;
        int lastWord = bytes.limit() - Long.BYTES;
        long place = bit;
        for (int i = from; i < to; i++, place += width) {
            int at = (int) (place >> 3);
            int shift = (int) place & 7;
            long word = at <= lastWord ? bytes.getLong(at) : littleEndian(at, (shift + width + 7) >> 3);
            into[i] = (int) ((word >>> shift) & mask);
        }
        bit = place;
    }

    private long littleEndian(int at, int length) {
        long value = 0;
        for (int i = 0; i < length; i++) {
            value |= (bytes.get(at + i) & 0xFFL) << (Byte.SIZE * i);
        }
        return value;
    }
}
