package dev.dropldr.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class Bzip2ContentTest {
    private final Random random = new Random(1);

    @Test
    void blocksAndStreamsComeBackInOrderHoweverFarTheyExpand() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        ByteArrayOutputStream expected = new ByteArrayOutputStream();
        for (byte[] content : List.of(digits(950_000), new byte[0], new byte[3 << 20], new byte[1 << 20], digits(9))) {
            packed.writeBytes(pack(content));
            expected.writeBytes(content);
        }
        assertThat(Arrays.mismatch(unpack(packed.toByteArray()), expected.toByteArray()))
                .isEqualTo(-1);
    }

    /** A block starts with a bit for each byte value that it holds, so a choice of values can spell a mark. */
    @ParameterizedTest
    @ValueSource(longs = {Bzip2Pieces.BLOCK_MARK, Bzip2Pieces.END_MARK})
    void aMarkInsideABlockIsData(long mark) throws IOException {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        for (int at = 0; content.size() < 250_000; at++) {
            int bit = at % Bzip2Pieces.MARK_BITS;
            if ((mark >>> (Bzip2Pieces.MARK_BITS - 1 - bit) & 1) != 0 && random.nextInt(9) > 0) {
                content.write(' ' + bit);
            }
        }
        byte[] packed = pack(content.toByteArray());
        assertThat(pieces(packed)).hasSize(1 + 2 * 3 + 1);
        assertThat(unpack(packed)).isEqualTo(content.toByteArray());
    }

    @Test
    void aBlockThatIsMissingOrOutOfPlaceFailsTheStream() throws IOException {
        List<Bits> pieces = pieces(pack(digits(250_000)));
        assertThat(unpack(joined(pieces))).hasSize(250_000);
        Collections.swap(pieces, 1, 2);
        assertThatThrownBy(() -> unpack(joined(pieces))).hasMessage("a stream's checksum is wrong");
        Collections.swap(pieces, 1, 2);
        pieces.remove(2);
        assertThatThrownBy(() -> unpack(joined(pieces))).hasMessage("a stream's checksum is wrong");
    }

    @Test
    void aFlippedBitFailsWhereItFailsTheLibraryAlone() throws IOException {
        ByteArrayOutputStream two = new ByteArrayOutputStream();
        two.writeBytes(pack(digits(20)));
        two.writeBytes(pack(digits(3)));
        for (int bit = 0; bit < Byte.SIZE * two.size(); bit++) {
            byte[] packed = two.toByteArray();
            packed[bit / Byte.SIZE] ^= (byte) (1 << (bit % Byte.SIZE));
            assertThat(outcome(() -> new Bzip2Content(new ByteArrayInputStream(packed))))
                    .as("bit %d", bit)
                    .isEqualTo(outcome(() -> new BZip2CompressorInputStream(new ByteArrayInputStream(packed), true)));
        }
    }

    private interface Opener {
        InputStream open() throws IOException;
    }

    private static String outcome(Opener opener) {
        try {
            return Arrays.toString(opener.open().readAllBytes());
        } catch (IOException | RuntimeException e) {
            return "fails";
        }
    }

    private byte[] digits(int count) {
        byte[] digits = new byte[count];
        for (int at = 0; at < count; at++) {
            digits[at] = (byte) ('0' + random.nextInt(10));
        }
        return digits;
    }

    private static byte[] pack(byte[] content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new BZip2CompressorOutputStream(packed, 1)) {
            out.write(content);
        }
        return packed.toByteArray();
    }

    private static byte[] unpack(byte[] packed) throws IOException {
        return new Bzip2Content(new ByteArrayInputStream(packed)).readAllBytes();
    }

    private static List<Bits> pieces(byte[] packed) throws IOException {
        Bzip2Pieces cutter = new Bzip2Pieces(new ByteArrayInputStream(packed));
        List<Bits> pieces = new ArrayList<>();
        for (Bits piece = cutter.next(); piece != null; piece = cutter.next()) {
            pieces.add(piece);
        }
        return pieces;
    }

    private static byte[] joined(List<Bits> pieces) {
        Bits all = pieces.stream().reduce(Bits.of(0, 0), Bits::plus);
        return all.plus(Bits.of(0, -all.length() & 7)).value().toByteArray();
    }
}
