package dev.dropldr.source.store;

import static dev.dropldr.testing.StandInStore.TOKEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dropldr.testing.StandInStore;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HttpStoresTest {
    private final StandInStore store = new StandInStore();

    @BeforeEach
    void putObjects() {
        List.of("in/", "in/a 1.csv", "in/b+2.csv", "in/c3.csv", "in/c3.csv.bak", "in/d/e.csv", "out.csv")
                .forEach(name -> store.put(name, name + ";"));
    }

    @AfterEach
    void stopStore() {
        store.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://%s/n/ns/b/bucket/o/", "oci://%s/n/ns/b/bucket/o/", "http://%s/v1/ns/bucket/"})
    void aListingIsFollowedFromPageToPage(String bucket) {
        assertThat(Reads.text(bucket.formatted(store.host()) + "in/*.csv", TOKEN))
                .isEqualTo("in/a 1.csv;in/b+2.csv;in/c3.csv;in/d/e.csv;");
    }

    @Test
    void aRegularExpressionMatchesWholeNames() {
        assertThat(ObjectStores.resolve(store.address("in/x?[a-c][[:digit:]]\\.csv"), TOKEN, true))
                .extracting(StoredObject::name)
                .containsExactly("c3.csv");
    }

    @Test
    void aSigningKeySignsTheTargetTheHostAndTheDate() throws GeneralSecurityException {
        KeyPair pair = KeyPairGenerator.getInstance("RSA").generateKeyPair();
        store.admits = request -> StandInStore.isSigned(request, pair);
        byte[] pkcs8 = pair.getPrivate().getEncoded();
        Base64.Encoder pem = Base64.getMimeEncoder();
        for (String key : List.of(
                "-----BEGIN PRIVATE KEY-----\n" + pem.encodeToString(pkcs8)
                        + "\n-----END PRIVATE KEY-----\nOCI_API_KEY",
                pem.encodeToString(Arrays.copyOfRange(pkcs8, 26, pkcs8.length)))) {
            assertThat(Reads.text(store.address("in/a *"), new Credential.SigningKey("user", "tenancy", key, "aa:bb")))
                    .isEqualTo("in/a 1.csv;");
        }
        assertThatThrownBy(() -> new Credential.SigningKey("user", "tenancy", "bm8ga2V5", "aa:bb"))
                .hasMessageContaining("private key cannot be read");
    }

    @Test
    void aPreAuthenticatedAddressGetsNoCredentialAndIsMasked() {
        store.admits = request -> StandInStore.authorization(request) == null;
        String bucket = "http://" + store.host() + "/p/SECRET/n/ns/b/bucket/o/";
        assertThat(Reads.text(bucket + "o*", TOKEN)).isEqualTo("out.csv;");
        assertThat(ObjectStores.list(bucket + "o", null).get(0).address())
                .isEqualTo(bucket.replace("SECRET", "***") + "out.csv");
        assertThatThrownBy(() -> Reads.text(bucket + "absent", null))
                .hasMessageStartingWith("ORA-20404")
                .hasMessageNotContaining("SECRET");
    }

    @Test
    void theSchemeSaysHowTheCredentialIsSent() {
        store.admits = request -> true;
        for (String scheme : List.of("basic", "bearer", "public", "http")) {
            Reads.text(scheme + "://" + store.host() + "/files/out.csv", TOKEN);
        }
        assertThat(store.downloads())
                .extracting(StandInStore::authorization)
                .containsExactly(StandInStore.BASIC, "Bearer " + TOKEN.secret(), null, null, StandInStore.BASIC);
    }

    @Test
    void aWrongPasswordIsToldOnceAndNotShown() {
        assertThatThrownBy(() -> Reads.text(store.address("out.csv"), new Credential.Password("ada", "guess")))
                .hasMessageStartingWith("ORA-20401: Authorization failed for URI - " + store.address("out.csv"))
                .hasMessageNotContaining("guess");
        assertThat(store.requests).hasSize(1);
    }

    @Test
    void s3IsSignedAgainForTheRegionThatItNames() {
        store.admits = request -> {
            request.getResponseHeaders().set("x-amz-bucket-region", "eu-west-1");
            return StandInStore.authorization(request).contains("/eu-west-1/s3/aws4_request");
        };
        assertThat(Reads.text("s3://" + store.host() + "/files/out.csv", TOKEN)).isEqualTo("out.csv;");
    }

    @Test
    void s3ResumesABrokenDownloadAndFollowsNoRedirect() {
        String address = "s3://" + store.host() + "/files/out.csv";
        store.admits = request -> true;
        store.faults.addAll(List.of(store.cutAfter(3, () -> {}), StandInStore.status(503)));
        assertThat(Reads.text(address, TOKEN)).isEqualTo("out.csv;");
        store.faults.add(StandInStore.status(307, "Location", store.address("in/c3.csv")));
        assertThatThrownBy(() -> Reads.text(address, TOKEN)).hasMessageStartingWith("ORA-20307");
    }
}
