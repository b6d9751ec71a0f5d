package dev.dropldr.bench;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.util.Objects;

/** A connection whose INSERTs count what they are given and discard it. All else goes to a real connection. */
final class Sink {
    private long rows;
    private long values;
    private long batches;
    private long trips;
    private long tripsToLastBatch;
    private int pending;

    /** Kept so that the compiler cannot leave out the making of a value. */
    private Object lastValue;

    private final boolean digests;
    private long digest;

    /** @param digests whether to sum up each value's place, type and content; too slow for a timed run */
    Sink(boolean digests) {
        this.digests = digests;
    }

    long digest() {
        return digest;
    }

    Connection over(Connection real) {
        return proxy(Connection.class, (self, method, arguments) -> {
            if (method.getName().equals("prepareStatement")
                    && arguments[0].toString().startsWith("INSERT")) {
                return proxy(PreparedStatement.class, this::onInsert);
            }
            if (batches > 0 && method.getName().matches(".*Statement|.*Savepoint|commit")) {
                trips++;
            }
            return method.invoke(real, arguments);
        });
    }

    private Object onInsert(Object self, Method method, Object[] arguments) {
        String name = method.getName();
        if (arguments != null && arguments.length == 2) {
            lastValue = name.equals("setNull") ? null : arguments[1];
            values += lastValue == null ? 0 : 1;
            if (digests) {
                Object value = lastValue instanceof BigDecimal number ? number.stripTrailingZeros() : lastValue;
                digest = 31 * digest
                        + Objects.hash(
                                arguments[0],
                                value,
                                value == null ? "" : value.getClass().getName());
            }
        } else if (name.equals("addBatch")) {
            pending++;
        } else if (name.equals("executeBatch")) {
            int[] counts = new int[pending];
            rows += pending;
            pending = 0;
            batches++;
            tripsToLastBatch = ++trips;
            return counts;
        }
        return null;
    }

    /** The trips are those from the first batch to the last: the ones that grow with the rows. */
    String json(double seconds, long valuesDigest) {
        return "{\"seconds\": %s, \"rows\": %s, \"values\": %s, \"batches\": %s, \"trips\": %s, \"digest\": %s}"
                .formatted(seconds, rows, values, batches, tripsToLastBatch, valuesDigest);
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(Sink.class.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
