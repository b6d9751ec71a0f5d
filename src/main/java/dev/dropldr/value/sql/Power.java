package dev.dropldr.value.sql;

import dev.dropldr.value.Numbers;
import dev.dropldr.value.OracleError;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/** POWER, LN and SQRT in decimal, in a time that does not depend on the size of the exponent. */
final class Power {
    private static final MathContext WORKING = new MathContext(90, RoundingMode.HALF_EVEN);
    private static final BigDecimal HALF = BigDecimal.valueOf(5, 1);
    private static final BigDecimal DIRECT_EXPONENT_MAX = BigDecimal.valueOf(999);
    /** Two more than arithmetic keeps. */
    private static final int ROOT_DIGITS = 40;

    private Power() {}

    static BigDecimal of(BigDecimal number, BigDecimal exponent) {
        // A query may have given it, with the range of another database.
        BigDecimal base = Numbers.inRange(number);
        boolean whole = exponent.stripTrailingZeros().scale() <= 0;
        if (base.signum() == 0 && exponent.signum() != 0) {
            return exponent.signum() > 0 ? BigDecimal.ZERO : Operators.divide(BigDecimal.ONE, base);
        }
        if (whole && exponent.abs().compareTo(DIRECT_EXPONENT_MAX) <= 0) {
            return Numbers.inRange(base.pow(exponent.intValue(), WORKING).round(Numbers.ARITHMETIC));
        }
        if (base.signum() < 0 && !whole) {
            throw OracleError.of(1428);
        }
        if (exponent.compareTo(HALF) == 0) {
            return sqrt(base);
        }
        BigDecimal magnitude = Exponential.power(base.abs(), exponent);
        return base.signum() < 0 && exponent.toBigInteger().testBit(0) ? magnitude.negate() : magnitude;
    }

    /** Whether a negative base has a power depends on digits of the exponent that a double may lack. */
    static double estimate(double base, double exponent) {
        return base > 0 ? Math.pow(base, exponent) : Double.NaN;
    }

    /** The base's error counts by the exponent, and the exponent's by the result's logarithm. */
    static double magnification(double base, double exponent) {
        return Math.abs(exponent) * (2 + Math.abs(Math.getExponent(base)));
    }

    static BigDecimal logarithm(BigDecimal number) {
        if (Numbers.inRange(number).signum() <= 0) {
            throw OracleError.of(1428);
        }
        return Exponential.ln(number);
    }

    /** Tuned: several times as fast as {@link BigDecimal#sqrt}, to which a test holds it. */
    static BigDecimal sqrt(BigDecimal number) {
        if (number.signum() < 0) {
            throw OracleError.of(1428);
        }
        if (number.signum() == 0) {
            return BigDecimal.ZERO;
        }
        int scale = ROOT_DIGITS - Math.floorDiv(number.precision() - number.scale(), 2);
        BigInteger square = number.setScale(2 * scale, RoundingMode.DOWN).unscaledValue();
        // Each step of Newton's method doubles the 15 digits that a double gets right, and never falls short.
        int shift = square.bitLength() / 2 - Long.SIZE + 2;
        BigInteger root = BigInteger.valueOf((long) Math.scalb(Math.sqrt(square.doubleValue()), -shift))
                .shiftLeft(shift);
        for (int i = 0; i < 2; i++) {
            root = root.add(square.divide(root)).shiftRight(1);
        }
        int excess = root.multiply(root).compareTo(square);
        BigDecimal result =
                new BigDecimal(excess > 0 ? root.subtract(BigInteger.ONE) : root, scale).round(Numbers.ARITHMETIC);
        return excess == 0 ? result.stripTrailingZeros() : result;
    }
}
