package dev.dropldr.plan;

/**
 * A field's POSITION, in bytes from 1.
 *
 * @param start the first byte, or 0 for {@code *}: just after the previous field
 * @param skip the n of {@code *+n}; negative for an external table's {@code *-n}
 * @param end the last byte, or 0 if none is given
 */
public record Position(int start, int skip, int end) {
    /** No POSITION clause. */
    public static final Position NEXT = new Position(0, 0, 0);
}
