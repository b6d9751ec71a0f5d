package dev.dropldr.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dropldr.testing.StandInStore;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.Base64;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class StoreScriptTest extends OnEachDatabase {
    private final StandInStore store = new StandInStore();

    @AfterEach
    void stopStore() {
        store.close();
    }

    private String copy(String credential) {
        return "EXEC DBMS_CLOUD.COPY_DATA('t', " + credential + ", '" + store.address("a.csv") + "')\n";
    }

    private static String pem(KeyPair pair) {
        return "-----BEGIN PRIVATE KEY-----\n"
                + Base64.getMimeEncoder().encodeToString(pair.getPrivate().getEncoded())
                + "\n-----END PRIVATE KEY-----";
    }

    @Test
    void aSigningKeyLastsAcrossRunsAndIsNeverShown() throws GeneralSecurityException {
        KeyPairGenerator keys = KeyPairGenerator.getInstance("RSA");
        keys.initialize(1024);
        KeyPair pair = keys.generateKeyPair();
        store.admits = request -> StandInStore.isSigned(request, pair);
        store.put("a.csv", "7\n");
        rig.run("""
                CREATE TABLE t (n NUMBER);
                BEGIN
                  DBMS_CLOUD.CREATE_CREDENTIAL(credential_name => 'named', user_ocid => 'user',
                    tenancy_ocid => 'tenancy', private_key => '%s', fingerprint => 'aa:bb');
                  DBMS_CLOUD.CREATE_CREDENTIAL('placed', 'user', 'tenancy', '%s', 'aa:bb');
                END;""".formatted(pem(pair), pem(keys.generateKeyPair())));

        assertThatThrownBy(() -> rig.run(copy("'placed'"))).hasMessageContaining("ORA-20401");
        rig.run("EXEC DBMS_CLOUD.UPDATE_CREDENTIAL('placed', 'private_key', '" + pem(pair) + "')");
        assertThat(rig.run(copy("'named'") + copy("'placed'") + "SELECT * FROM t"))
                .containsExactly("7", "7");
        assertThat(rig.run("SELECT * FROM user_credentials; SELECT * FROM copy$1_log"))
                .anyMatch(row -> row.contains("NAMED"))
                .noneMatch(row -> row.contains("MII"));
        assertThatThrownBy(() -> rig.run("EXEC DBMS_CLOUD.CREATE_CREDENTIAL('bad', 'u', 't', 'bm8ga2V5', 'aa')"))
                .hasMessageContaining("private key cannot be read")
                .hasMessageNotContaining("bm8ga2V5");
    }

    @Test
    void aBrokenDownloadGoesOnIfTheObjectIsUnchangedAndElseStartsAgain() {
        store.admits = request -> true;
        store.put("a.csv", "1\n".repeat(1000));
        store.faults.add(store.cutAfter(500, () -> {}));
        assertThat(rig.run("CREATE TABLE t (n NUMBER);\n" + copy("NULL") + "SELECT COUNT(*), SUM(n) FROM t"))
                .containsExactly("1000|1000");
        assertThat(store.downloads().get(1).getRequestHeaders().getFirst("Range"))
                .isEqualTo("bytes=500-");

        store.faults.add(store.cutAfter(500, () -> store.put("a.csv", "2\n".repeat(1000))));
        assertThat(rig.run(copy("NULL") + "SELECT COUNT(*), SUM(n) FROM t")).containsExactly("2000|3000");
    }
}
