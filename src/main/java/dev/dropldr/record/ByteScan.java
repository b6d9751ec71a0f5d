package dev.dropldr.record;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Searches eight bytes at a time. This is tuned code: every array must have {@link #PADDING} after its data. */
public final class ByteScan {
    public static final int PADDING = Long.BYTES;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final long GATHER_HIGH_BITS = 0x0002040810204081L;

    private ByteScan() {}

    /** The index of the first {@code wanted}, or {@code to} if there is none. */
    static int find(byte[] bytes, int from, int to, byte wanted) {
        long pattern = (wanted & 0xFF) * ONES;
        for (int at = from; at < to; at += Long.BYTES) {
            long word = (long) WORDS.get(bytes, at) ^ pattern;
            // A borrow can flag bytes after a match, but never one before it.
            long matches = (word - ONES) & ~word & HIGH_BITS;
            if (matches != 0) {
                return Math.min(to, at + (Long.numberOfTrailingZeros(matches) >>> 3));
            }
        }
        return to;
    }

    /** A bit for each {@code wanted} in the 64 bytes from {@code from}, and one for {@code to} if it is among them. */
    static long mark(byte[] bytes, int from, int to, byte wanted) {
        long pattern = (wanted & 0xFF) * ONES;
        int length = Math.min(to - from, Long.SIZE);
        long marks = 0;
        for (int at = 0; at < length; at += Long.BYTES) {
            long word = (long) WORDS.get(bytes, from + at) ^ pattern;
            long matches = ~(((word & ~HIGH_BITS) + ~HIGH_BITS) | word) & HIGH_BITS;
            marks |= ((matches * GATHER_HIGH_BITS) >>> 56) << at;
        }
        return length == Long.SIZE ? marks : marks | (1L << length);
    }

    /** A bit for each of the 64 bytes from {@code from} that is {@code wanted}, a control character or no ASCII. */
    static long markStops(byte[] bytes, int from, byte wanted) {
        long pattern = (wanted & 0x7F) * ONES;
        long marks = 0;
        for (int at = 0; at < Long.SIZE; at += Long.BYTES) {
            long word = (long) WORDS.get(bytes, from + at);
            long low = word & ~HIGH_BITS;
            long others = ((low ^ pattern) + ~HIGH_BITS) & (low + (0x80 - ' ') * ONES);
            marks |= ((((word | ~others) & HIGH_BITS) * GATHER_HIGH_BITS) >>> 56) << at;
        }
        return marks;
    }

    /** The index after the last byte that is no blank. It may stop short, within eight bytes of {@code from}. */
    static int dropTrailingBlanks(byte[] bytes, int from, int to) {
        int end = to;
        for (; end - Long.BYTES >= from; end -= Long.BYTES) {
            long others = (long) WORDS.get(bytes, end - Long.BYTES) ^ (' ' * ONES);
            if (others != 0) {
                return end - (Long.numberOfLeadingZeros(others) >>> 3);
            }
        }
        return end;
    }

    /** Whether every byte is from 1 to 127. */
    static boolean isPlain(byte[] bytes, int from, int to) {
        long flags = 0;
        int at = from;
        for (; at + Long.BYTES <= to; at += Long.BYTES) {
            long word = (long) WORDS.get(bytes, at);
            flags |= word | (word - ONES);
        }
        long last = (long) WORDS.get(bytes, at);
        long inRange = (1L << ((to - at) << 3)) - 1;
        return ((flags | ((last | (last - ONES)) & inRange)) & HIGH_BITS) == 0;
    }

    /** {@code bytes}, or a larger copy, with room for {@code length} bytes and the padding. */
    public static byte[] withRoom(byte[] bytes, int length) {
        int needed = length + PADDING;
        return needed <= bytes.length
                ? bytes
                : Arrays.copyOf(bytes, Math.max(needed, bytes.length + (bytes.length >> 1)));
    }
}
