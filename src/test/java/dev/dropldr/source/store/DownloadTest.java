package dev.dropldr.source.store;

import static dev.dropldr.testing.StandInStore.TOKEN;
import static dev.dropldr.testing.StandInStore.status;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpHandler;
import dev.dropldr.plan.Limits;
import dev.dropldr.testing.StandInStore;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DownloadTest {
    private static final String CONTENT = Reads.numbers(200_000);

    private final StandInStore store = new StandInStore();

    @BeforeEach
    void putObject() {
        store.put("a.csv", CONTENT);
    }

    @AfterEach
    void stopStore() {
        store.close();
    }

    private String read() {
        return Reads.text(store.address("a.csv"), TOKEN);
    }

    private HttpHandler without(String header) {
        return request -> {
            request.getRequestHeaders().remove(header);
            store.send(request, Integer.MAX_VALUE);
        };
    }

    @Test
    void aDownloadThatKeepsBreakingGoesOnWhereItWas() {
        IntStream.range(0, 6).forEach(cut -> store.faults.add(store.cutAfter(100_000, () -> {})));
        assertThat(read().equals(CONTENT)).isTrue();
        assertThat(store.downloads().get(6).getRequestHeaders().getFirst("Range"))
                .isEqualTo("bytes=600000-");
    }

    @Test
    void aServerThatIgnoresRangeRepeatsNoBytes() {
        store.faults.addAll(List.of(store.cutAfter(1000, () -> {}), without("Range")));
        assertThat(read().equals(CONTENT)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"If-Match", "nothing"})
    void twoVersionsAreNeverJoined(String ignored) {
        store.faults.addAll(List.of(
                store.cutAfter(1000, () -> store.put("a.csv", CONTENT.replace('1', '2'))), without(ignored)));
        assertThatThrownBy(this::read)
                .isInstanceOf(ObjectChanged.class)
                .hasMessageContaining("changed while it was read");
    }

    @Test
    void withNoEtagABrokenDownloadIsNotContinued() {
        store.faults.add(request -> {
            request.sendResponseHeaders(200, 100);
            request.getResponseBody().write(new byte[10]);
            request.getResponseBody().flush();
        });
        assertThatThrownBy(this::read).isInstanceOf(ObjectChanged.class).hasMessageContaining("no ETag");
    }

    @Test
    void aBodyThatIsAlwaysShortFailsAfterFiveTries() {
        IntStream.range(0, 9).forEach(cut -> store.faults.add(store.cutAfter(10, () -> {})));
        assertThatThrownBy(this::read).hasMessageContaining("broke off");
        assertThat(store.downloads()).hasSize(5);
    }

    @Test
    void aBusyStoreIsAskedAgainButARefusalIsFinal() {
        store.faults.addAll(List.of(status(503), status(429, "Retry-After", "0"), status(500)));
        assertThat(read().equals(CONTENT)).isTrue();
        store.requests.clear();
        store.faults.add(status(403));
        assertThatThrownBy(this::read).hasMessageStartingWith("ORA-20403");
        assertThat(store.downloads()).hasSize(1);
    }

    @Test
    void anArchivedObjectIsReported() {
        store.faults.add(status(409, "x-ms-error-code", "BlobArchived"));
        assertThatThrownBy(this::read).hasMessageContaining("archive tier");
    }

    @Test
    void aRedirectIsFollowedWithoutTheCredential() {
        try (StandInStore other = new StandInStore()) {
            other.admits = request -> true;
            other.put("b.csv", "moved");
            store.faults.add(status(302, "Location", other.address("b.csv")));
            assertThat(read()).isEqualTo("moved");
            assertThat(other.requests)
                    .singleElement()
                    .extracting(StandInStore::authorization)
                    .isNull();
        }
    }

    @Test
    void aProxyCarriesTheRequests() {
        store.admits = request -> request.getRequestURI().isAbsolute();
        StoredObject object = ObjectStores.resolve(store.address("a.csv"), null, false, store.host())
                .get(0);
        assertThat(Reads.bytes(object.source(Limits.DEFAULT))).hasSize(CONTENT.length());
    }

    @Test
    void compressedObjectsAreKnownByNameOrByTheirBytes() throws IOException {
        ByteArrayOutputStream zip = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(zip)) {
            out.putNextEntry(new ZipEntry("a.csv"));
            out.write(CONTENT.getBytes(UTF_8));
        }
        store.put("a.zip", zip.toByteArray());
        assertThat(Reads.text(store.address("a.zip"), TOKEN).equals(CONTENT)).isTrue();
        ByteArrayOutputStream gzip = new ByteArrayOutputStream();
        ByteArrayOutputStream zlib = new ByteArrayOutputStream();
        for (OutputStream packer : List.of(new GZIPOutputStream(gzip), new DeflaterOutputStream(zlib))) {
            try (packer) {
                packer.write("x^ is text".getBytes(UTF_8));
            }
        }
        assertThat(List.of(
                        unpack(gzip.toByteArray(), "auto"),
                        unpack(gzip.toByteArray(), "GZIP"),
                        unpack(zlib.toByteArray(), "auto"),
                        unpack(zlib.toByteArray(), "zlib"),
                        unpack("x^ is text".getBytes(UTF_8), "auto")))
                .containsOnly("x^ is text");
        assertThatThrownBy(() -> unpack(Arrays.copyOf(zlib.toByteArray(), zlib.size() - 3), "zlib"))
                .hasMessageContaining("cut off");
        assertThatThrownBy(() -> unpack(Arrays.copyOf(zlib.toByteArray(), zlib.size() + 3), "zlib"))
                .hasMessageContaining("not one whole stream");
    }

    private String unpack(byte[] stored, String compression) {
        store.put("packed", stored);
        StoredObject object =
                ObjectStores.resolve(store.address("packed"), TOKEN, false).get(0);
        return new String(Reads.bytes(object.source(Limits.DEFAULT, compression)), UTF_8);
    }

    @Test
    void aLargeObjectIsReadInAnyOrderWhileItDownloads() throws IOException {
        String large = Reads.numbers(500_000);
        store.put("a.csv", large);
        store.faults.add(store.cutAfter(300_000, () -> {}));
        try (SeekableByteChannel copy = seekable()) {
            InputStream in = Channels.newInputStream(copy);
            copy.position(large.length() - 7);
            assertThat(in.readAllBytes()).asString(UTF_8).isEqualTo("499999\n");
            copy.position(0);
            assertThat(new String(in.readAllBytes(), UTF_8).equals(large)).isTrue();
        }
    }

    @Test
    void theEndOfALargeObjectIsOfTheSameVersionAsItsStart() throws IOException {
        store.put("a.csv", Reads.numbers(500_000));
        try (SeekableByteChannel copy = seekable()) {
            store.put("a.csv", Reads.numbers(500_000).replace('1', '2'));
            assertThatThrownBy(() -> Channels.newInputStream(copy).readAllBytes())
                    .isInstanceOf(ObjectChanged.class);
        }
    }

    private SeekableByteChannel seekable() throws IOException {
        return ObjectStores.resolve(store.address("a.csv"), TOKEN, false)
                .get(0)
                .source(Limits.DEFAULT)
                .seekable();
    }
}
