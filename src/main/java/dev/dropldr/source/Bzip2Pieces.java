package dev.dropldr.source;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Cuts bzip2 data before each mark of a block or of a stream's end. A mark may start at any bit. */
final class Bzip2Pieces {
    static final int MARK_BITS = 48;
    static final long BLOCK_MARK = 0x314159265359L;
    static final long END_MARK = 0x177245385090L;

    /** The largest block is 900,000 codes of 20 bits. */
    private static final int PIECE_BYTES_MAX = 3 << 20;

    private final InputStream packed;
    private final byte[] buffer = new byte[64 << 10];
    private final ByteArrayOutputStream piece = new ByteArrayOutputStream();
    private int position;
    private int limit;
    private long lastBits;
    /** The start of the next piece, which was read to find the end of the last. Null after the end. */
    private @Nullable Bits carried = Bits.of(0, 0);

    Bzip2Pieces(InputStream packed) {
        this.packed = packed;
    }

    /** The bits up to the next mark, or to the end of the data; null after that. */
    @Nullable
    Bits next() throws IOException {
        Bits start = carried;
        if (start == null) {
            return null;
        }
        piece.reset();
        int bitsAfterMark = -1;
        while (bitsAfterMark < 0 && fill()) {
            int from = position;
            bitsAfterMark = scan();
            piece.write(buffer, from, position - from);
            if (piece.size() > PIECE_BYTES_MAX) {
                throw new IOException("a block has no end");
            }
        }
        Bits read = start.plus(new Bits(new BigInteger(1, piece.toByteArray()), Byte.SIZE * piece.size()));
        if (bitsAfterMark < 0) {
            carried = null;
            return read;
        }
        int cut = read.length() - bitsAfterMark - MARK_BITS;
        carried = read.slice(cut, read.length());
        return read.slice(0, cut);
    }

    private boolean fill() throws IOException {
        if (position == limit) {
            position = 0;
            limit = packed.readNBytes(buffer, 0, buffer.length);
        }
        return limit > 0;
    }

    /** Moves past the byte in which a mark ends, and returns how many of its bits follow that; or -1 for none. */
    private int scan() {
        while (position < limit) {
            lastBits = lastBits << Byte.SIZE | (buffer[position++] & 0xFF);
            for (int after = 0; after < Byte.SIZE; after++) {
                long candidate = (lastBits >>> after) & ((1L << MARK_BITS) - 1);
                if (candidate == BLOCK_MARK || candidate == END_MARK) {
                    return after;
                }
            }
        }
        return -1;
    }
}
