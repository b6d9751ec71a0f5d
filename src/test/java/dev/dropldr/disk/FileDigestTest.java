package dev.dropldr.disk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileDigestTest {
    private static final String ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

    @TempDir
    Path folder;

    @Test
    void aFileThatTheLoadHasReadIsNotReadAgain() throws IOException {
        FileDigest digest = new FileDigest(new LocalDisk(), folder.resolve("not there"), 3);
        digest.read(0, bytes("a"));
        digest.read(0, bytes("ab"));
        digest.read(2, bytes("c, and what was added since"));
        assertThat(digest.value(() -> {})).isEqualTo(ABC);
    }

    @Test
    void whatTheLoadHasSkippedIsReadFromTheFile() throws IOException {
        FileDigest digest = new FileDigest(new LocalDisk(), Files.writeString(folder.resolve("a.dat"), "abcd"), 3);
        digest.read(2, bytes("c"));
        digest.read(0, bytes("a"));
        assertThat(digest.value(() -> {})).isEqualTo(ABC);
    }

    private static ByteBuffer bytes(String text) {
        return ByteBuffer.wrap(text.getBytes(UTF_8));
    }
}
