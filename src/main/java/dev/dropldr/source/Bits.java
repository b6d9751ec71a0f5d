package dev.dropldr.source;

import java.math.BigInteger;

/** A run of bits, the first of them the highest in {@code value}. */
record Bits(BigInteger value, int length) {
    static Bits of(long value, int length) {
        return new Bits(BigInteger.valueOf(value), length);
    }

    Bits slice(int from, int to) {
        BigInteger upToEnd = value.shiftRight(length - to);
        return new Bits(upToEnd.xor(upToEnd.shiftRight(to - from).shiftLeft(to - from)), to - from);
    }

    Bits plus(Bits next) {
        return new Bits(value.shiftLeft(next.length).or(next.value), length + next.length);
    }

    /** The {@code count} bits from {@code from}, at most 63; or -1 if there are not so many. */
    long numberAt(int from, int count) {
        return from + count > length ? -1 : slice(from, from + count).value.longValue();
    }
}
