package dev.dropldr.value.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dropldr.value.Numbers;
import dev.dropldr.value.OracleError;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.Supplier;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** The tuned arithmetic gives what plain BigDecimal arithmetic does. */
class ArithmeticPropertiesTest {
    private static final MathContext PLENTY = new MathContext(150);

    @Provide
    Arbitrary<BigDecimal> positive() {
        Arbitrary<String> digits = Arbitraries.of(2, 7, 40)
                .flatMap(
                        length -> Arbitraries.strings().numeric().ofMinLength(1).ofMaxLength(length));
        return Combinators.combine(digits, Arbitraries.integers().between(-80, 80))
                .as((text, scale) -> new BigDecimal(text).scaleByPowerOfTen(scale))
                .filter(number -> number.signum() > 0);
    }

    @Property(seed = "1")
    void squareRoots(@ForAll("positive") BigDecimal number) {
        assertThat(Power.sqrt(number)).isEqualByComparingTo(number.sqrt(Numbers.ARITHMETIC));
        assertThat(Power.sqrt(number.multiply(number))).isEqualByComparingTo(number.round(Numbers.ARITHMETIC));
    }

    @Property(seed = "1")
    void quotients(@ForAll("positive") BigDecimal dividend, @ForAll("positive") BigDecimal divisor) {
        assertThat(outcome(() -> Operators.divide(dividend, divisor)))
                .isEqualTo(outcome(() -> Numbers.inRange(dividend.divide(divisor, Numbers.ARITHMETIC))));
    }

    @Provide
    Arbitrary<BigDecimal> ordinary() {
        Arbitrary<BigDecimal> few = Combinators.combine(
                        Arbitraries.integers().between(-20, 700),
                        Arbitraries.integers().between(0, 3))
                .as((digits, scale) -> BigDecimal.valueOf(digits, scale));
        Arbitrary<BigDecimal> many = Combinators.combine(
                        Arbitraries.longs(), Arbitraries.integers().between(6, 20))
                .as((digits, scale) -> BigDecimal.valueOf(digits, scale));
        // A hair beside a short number, where a double cannot tell the side.
        Arbitrary<BigDecimal> near = Combinators.combine(
                        few, Arbitraries.of(-1, 1), Arbitraries.integers().between(10, 34))
                .as((number, sign, scale) -> number.add(BigDecimal.valueOf(sign, scale)));
        return Arbitraries.oneOf(few, many, near);
    }

    @Property(seed = "1", tries = 20_000)
    void anEstimateRoundsAsAllTheDigitsDo(
            @ForAll("ordinary") BigDecimal a,
            @ForAll("ordinary") BigDecimal b,
            @ForAll @IntRange(min = -1, max = 14) int places,
            @ForAll("inexact") String sql) {
        RecordScope scope = new RecordScope();
        scope.fields.put("A", a);
        scope.fields.put("B", b);
        Expression exact = scope.compile(sql);
        Expression quick = exact.forRoundingTo(places);
        for (RoundingMode mode : new RoundingMode[] {RoundingMode.HALF_UP, RoundingMode.DOWN, RoundingMode.CEILING}) {
            assertThat(outcome(() -> ((BigDecimal) quick.evaluate()).setScale(places, mode)))
                    .isEqualTo(outcome(() -> ((BigDecimal) exact.evaluate()).setScale(places, mode)));
        }
    }

    @Provide
    Arbitrary<String> inexact() {
        return Arbitraries.of(
                ":A / :B", "2 * :A / 8", "sqrt(:A)", "sqrt(:A * :A)", "power(:A, :B)", "exp(:A)", "ln(:A)");
    }

    @Property(seed = "1", tries = 300)
    void powersAndLogarithms(@ForAll("positive") BigDecimal number, @ForAll("ordinary") BigDecimal exponent) {
        for (BigDecimal base :
                new BigDecimal[] {number, BigDecimal.ONE.add(BigDecimal.valueOf(7, number.precision()))}) {
            BigDecimal logarithm = ln(base);
            assertThat(Exponential.ln(base)).isEqualByComparingTo(rounded(logarithm));
            assertThat(outcome(() -> Exponential.power(base, exponent)))
                    .isEqualTo(outcome(() -> rounded(exp(logarithm.multiply(exponent)))));
        }
        assertThat(outcome(() -> Exponential.exp(exponent))).isEqualTo(outcome(() -> rounded(exp(exponent))));
    }

    @Example
    void aPowerThatEndsInHalfALastDigitRoundsAwayFromZero() {
        assertThat(Power.of(new BigDecimal("0.25"), new BigDecimal("27.5")))
                .isEqualByComparingTo("2.7755575615628913510590791702270507813E-17");
    }

    /** Halley's method, from a double's digits. */
    private static BigDecimal ln(BigDecimal number) {
        BigDecimal estimate = BigDecimal.valueOf(Math.log(number.doubleValue()));
        for (int i = 0; i < 2; i++) {
            BigDecimal power = exp(estimate);
            BigDecimal correction = number.subtract(power).divide(number.add(power), PLENTY);
            estimate = estimate.add(correction.add(correction), PLENTY);
        }
        return estimate;
    }

    private static BigDecimal exp(BigDecimal exponent) {
        BigDecimal limit = BigDecimal.valueOf(500);
        BigDecimal small = exponent.min(limit).max(limit.negate()).movePointLeft(6);
        BigDecimal sum = BigDecimal.ONE;
        for (int term = 36; term > 0; term--) {
            sum = BigDecimal.ONE.add(sum.multiply(small).divide(BigDecimal.valueOf(term), PLENTY), PLENTY);
        }
        return sum.pow(1_000_000, PLENTY);
    }

    private static BigDecimal rounded(BigDecimal number) {
        return Numbers.inRange(number.round(new MathContext(60)).round(Numbers.ARITHMETIC));
    }

    private static Object outcome(Supplier<BigDecimal> calculation) {
        try {
            return calculation.get().stripTrailingZeros();
        } catch (OracleError error) {
            return error.getMessage();
        }
    }
}
