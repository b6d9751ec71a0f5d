package dev.dropldr.disk;

import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a file looked like at one moment.
 *
 * @param identity tells this file from another of the same name
 * @param touched when it was last written, linked or renamed. Unlike {@code modified}, no sender can set it.
 */
public record Stamp(boolean regular, @Nullable Object identity, long size, Instant modified, Instant touched) {
    public boolean sameFileAs(Stamp other) {
        return Objects.equals(identity, other.identity);
    }

    public boolean sameContentAs(@Nullable Stamp other) {
        return other != null && sameFileAs(other) && size == other.size && modified.equals(other.modified);
    }
}
