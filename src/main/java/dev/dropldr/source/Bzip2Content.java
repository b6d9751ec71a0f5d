package dev.dropldr.source;

import static dev.dropldr.source.Bzip2Pieces.END_MARK;
import static dev.dropldr.source.Bzip2Pieces.MARK_BITS;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.SequenceInputStream;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.io.input.UnsynchronizedByteArrayInputStream;

/**
 * The content of bzip2 streams, several blocks at a time: one core unpacks at a third of the speed at which a database
 * loads. Each block goes to the library as a stream of its own, whose checksum that checks. The checksum of all a
 * stream's blocks, which shows a missing one, is checked here.
 */
final class Bzip2Content extends InputStream {
    private static final int BLOCKS_AHEAD = Math.min(4, Runtime.getRuntime().availableProcessors());
    /** A block holds 900 kB, unless it repeats bytes. What passes this is unpacked as it is read. */
    private static final int AHEAD_BYTES_MAX = 1 << 20;

    /** A smaller block is not worth a thread. */
    private static final int THREAD_BITS_MIN = 32 << 10;

    private static final int CHECKSUM_BITS = 32;
    private static final int HEADER_BITS = 32;
    /** {@code BZh9}, whose digit is the size of the largest block. */
    private static final long HEADER = 0x425A6839;

    private record Piece(Bits bits, FutureTask<InputStream> content) {}

    private final Bzip2Pieces pieces;
    private final Queue<Piece> ahead = new ArrayDeque<>();
    private InputStream block = InputStream.nullInputStream();
    private int checksum;
    private boolean inStream;

    Bzip2Content(InputStream packed) throws IOException {
        pieces = new Bzip2Pieces(packed);
        Bits first = pieces.next();
        beginStream(first == null ? Bits.of(0, 0) : first);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = block.read(into, offset, length);
        while (count < 0 && inStream) {
            Piece piece = take();
            if (piece.bits().numberAt(0, MARK_BITS) == END_MARK) {
                endStream(piece.bits());
            } else {
                block = contentOf(piece);
                checksum = Integer.rotateLeft(checksum, 1) ^ (int) piece.bits().numberAt(MARK_BITS, CHECKSUM_BITS);
                count = block.read(into, offset, length);
            }
        }
        return count;
    }

    private Piece take() throws IOException {
        for (Bits next; ahead.size() <= BLOCKS_AHEAD && (next = pieces.next()) != null; ) {
            Bits bits = next;
            Piece piece = new Piece(bits, new FutureTask<>(() -> unpack(bits)));
            ahead.add(piece);
            if (bits.length() >= THREAD_BITS_MIN) {
                Thread thread = new Thread(piece.content(), "dropldr-bzip2");
                thread.setDaemon(true);
                thread.start();
            }
        }
        if (ahead.isEmpty()) {
            throw new IOException("its end is missing");
        }
        return ahead.remove();
    }

    private InputStream contentOf(Piece piece) throws IOException {
        try {
            // It does nothing if another thread has begun.
            piece.content().run();
            return piece.content().get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            // Once in 16 TB, a block's own bits look like a mark.
            return unpack(piece.bits().plus(take().bits()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    private static InputStream unpack(Bits block) throws IOException {
        Bits stream = Bits.of(HEADER, HEADER_BITS)
                .plus(block)
                .plus(Bits.of(END_MARK, MARK_BITS))
                .plus(block.slice(MARK_BITS, MARK_BITS + CHECKSUM_BITS))
                .plus(Bits.of(0, -block.length() & 7));
        // It reads byte by byte, and the JDK's stream takes a lock for each.
        InputStream content = new BZip2CompressorInputStream(UnsynchronizedByteArrayInputStream.builder()
                .setByteArray(stream.value().toByteArray())
                .get());
        byte[] start = content.readNBytes(AHEAD_BYTES_MAX);
        InputStream unpacked = new ByteArrayInputStream(start);
        return start.length < AHEAD_BYTES_MAX ? unpacked : new SequenceInputStream(unpacked, content);
    }

    /** After its checksum come up to seven bits that fill the byte, and then another stream or nothing. */
    private void endStream(Bits end) throws IOException {
        if (end.numberAt(MARK_BITS, CHECKSUM_BITS) != Integer.toUnsignedLong(checksum)) {
            throw new IOException("a stream's checksum is wrong");
        }
        int rest = end.length() - MARK_BITS - CHECKSUM_BITS;
        inStream = false;
        if (rest >= Byte.SIZE || !ahead.isEmpty()) {
            beginStream(end.slice(end.length() - (rest & -Byte.SIZE), end.length()));
        }
    }

    private void beginStream(Bits header) throws IOException {
        long found = header.length() == HEADER_BITS ? header.numberAt(0, HEADER_BITS) : 0;
        if (found > HEADER || found <= HEADER - 9) {
            throw new IOException("a stream has no header");
        }
        checksum = 0;
        inStream = true;
    }
}
