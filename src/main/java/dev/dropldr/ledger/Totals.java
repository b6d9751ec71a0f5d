package dev.dropldr.ledger;

/**
 * What became of a file's records: read = loaded + rejected + discarded. Only a load that ended as loaded kept any.
 *
 * @param blank how many of the discarded were blank lines
 */
public record Totals(long skipped, long read, long loaded, long rejected, long discarded, long blank) {
    public static final Totals NONE = new Totals(0, 0, 0, 0, 0, 0);

    /** As a log or a terminal shows them. */
    public String line() {
        return read + " read, " + loaded + " loaded, " + rejected + " rejected, " + discarded + " discarded";
    }
}
