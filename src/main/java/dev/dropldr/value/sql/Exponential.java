package dev.dropldr.value.sql;

import dev.dropldr.value.Numbers;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;

/** Logarithms and powers of e, to NUMBER's last digit. It works in binary fixed point, where rounding is a shift, on numbers within NUMBER's range. */
final class Exponential {
    /** What the squarings leave of these is still more than {@link #SURE} has. */
    private static final int FRACTION_BITS = 256;

    /** Rounding to these digits first lets a result that is exactly a half round as one. */
    private static final MathContext SURE = new MathContext(60);

    /** e to this power is past NUMBER's range, both ways. */
    private static final BigInteger EXPONENT_MAX = BigInteger.valueOf(400);

    private static final int TERMS = 16;
    private static final int ESTIMATE_BITS = 50;

    private final int bits;

    private Exponential(int bits) {
        this.bits = bits;
    }

    /** The nearer to 1 a number can be, the later its logarithm's digits start. */
    private static Exponential forLogarithmOf(BigDecimal number) {
        return new Exponential(FRACTION_BITS + number.unscaledValue().bitLength());
    }

    static BigDecimal exp(BigDecimal exponent) {
        Exponential fixed = new Exponential(FRACTION_BITS);
        return fixed.expOfProduct(fixed.one(), exponent);
    }

    static BigDecimal ln(BigDecimal positive) {
        Exponential fixed = forLogarithmOf(positive);
        return quotient(fixed.logarithm(positive), fixed.one());
    }

    static BigDecimal power(BigDecimal positive, BigDecimal exponent) {
        Exponential fixed = forLogarithmOf(positive);
        return fixed.expOfProduct(fixed.logarithm(positive), exponent);
    }

    private BigDecimal expOfProduct(BigInteger fixed, BigDecimal factor) {
        BigInteger exponent = new BigDecimal(fixed).multiply(factor).toBigInteger();
        BigInteger power = series(exponent.abs().min(EXPONENT_MAX.shiftLeft(bits)));
        return exponent.signum() < 0 ? quotient(one(), power) : quotient(power, one());
    }

    private static BigDecimal quotient(BigInteger dividend, BigInteger divisor) {
        return Numbers.inRange(
                new BigDecimal(dividend).divide(new BigDecimal(divisor), SURE).round(Numbers.ARITHMETIC));
    }

    /** Taylor's series for a power of e, on a small fraction of the exponent, squared back up. */
    private BigInteger series(BigInteger exponent) {
        int halvings = Math.max(0, exponent.bitLength() - bits + bits / (TERMS + 1));
        BigInteger small = exponent.shiftRight(halvings);
        // The terms are multiplied by the last one's factorial, which leaves a single division.
        BigInteger sum = one();
        long coefficient = 1;
        for (int term = TERMS; term > 0; term--) {
            coefficient *= term;
            sum = times(sum, small).add(BigInteger.valueOf(coefficient).shiftLeft(bits));
        }
        BigInteger power = sum.divide(BigInteger.valueOf(coefficient));
        for (int i = 0; i < halvings; i++) {
            power = times(power, power);
        }
        return power;
    }

    private BigInteger logarithm(BigDecimal number) {
        BigDecimal plain = number.scale() < 0 ? number.setScale(0) : number;
        BigInteger numerator = plain.unscaledValue();
        BigInteger denominator = BigInteger.TEN.pow(plain.scale());
        return numerator.compareTo(denominator) >= 0
                ? logarithm(numerator, denominator)
                : logarithm(denominator, numerator).negate();
    }

    /** A double's estimate, and for the small rest ln(a / b) = 2 artanh((a - b) / (a + b)). */
    private BigInteger logarithm(BigInteger larger, BigInteger smaller) {
        int unused = Math.max(0, smaller.bitLength() - Long.SIZE);
        double rough = Math.log(larger.shiftRight(unused).doubleValue()
                / smaller.shiftRight(unused).doubleValue());
        BigInteger estimate =
                BigInteger.valueOf((long) Math.scalb(rough, ESTIMATE_BITS)).shiftLeft(bits - ESTIMATE_BITS);
        BigInteger wanted = larger.shiftLeft(bits);
        BigInteger reached = smaller.multiply(series(estimate));
        BigInteger rest = wanted.subtract(reached).shiftLeft(bits).divide(wanted.add(reached));
        BigInteger square = times(rest, rest);
        BigInteger sum = BigInteger.ZERO;
        for (int odd = 1; rest.bitLength() > 0; odd += 2) {
            sum = sum.add(rest.divide(BigInteger.valueOf(odd)));
            rest = times(rest, square);
        }
        return estimate.add(sum.shiftLeft(1));
    }

    private BigInteger times(BigInteger left, BigInteger right) {
        return left.multiply(right).shiftRight(bits);
    }

    private BigInteger one() {
        return BigInteger.ONE.shiftLeft(bits);
    }
}
