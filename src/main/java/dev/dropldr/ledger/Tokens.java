package dev.dropldr.ledger;

import java.security.SecureRandom;

/** What sets one {@link Author} or claim apart from all others. */
public final class Tokens {
    private Tokens() {}

    /** Lower-case letters and digits. */
    public static String random() {
        return Long.toUnsignedString(new SecureRandom().nextLong(), Character.MAX_RADIX);
    }
}
