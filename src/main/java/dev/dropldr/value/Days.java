package dev.dropldr.value;

/** The proleptic Gregorian calendar with no allocation, and with no branch on a leap year to mispredict. */
final class Days {
    private static final int[] BEFORE_MONTH = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    private static final int FROM_YEAR_1_TO_1970 = 719_162;
    /** A whole number of leap cycles that makes every year positive. */
    private static final int CYCLES_YEARS = 4800;

    private Days() {}

    static int inMonth(int year, int month) {
        return month == 2
                ? 28 + leapDaysThrough(year) - leapDaysThrough(year - 1)
                : BEFORE_MONTH[month] - BEFORE_MONTH[month - 1];
    }

    static long sinceEpoch(int year, int month, int day) {
        int lastFebruary = year + ((month - 3) >> 31);
        return (year - 1) * 365L
                + leapDaysThrough(lastFebruary)
                + BEFORE_MONTH[month - 1]
                + (day - 1)
                - FROM_YEAR_1_TO_1970;
    }

    private static int leapDaysThrough(int year) {
        int positive = year + CYCLES_YEARS;
        int centuries = positive / 100;
        return (positive >> 2) - centuries + (centuries >> 2) - CYCLES_YEARS / 400 * 97;
    }
}
