package dev.dropldr.bench;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.sql.Connection;
import java.util.Objects;
import org.apache.commons.dbcp2.DelegatingPreparedStatement;

/** A connection whose INSERTs count what they are given and discard it. All else goes to a real connection. */
final class Sink {
    private final boolean digests;
    private long rows;
    private long batches;
    private long trips;
    private long tripsToLastBatch;
    private long digest;

    /** @param digests whether to sum up each value's place, type and content; too slow for a timed run */
    Sink(boolean digests) {
        this.digests = digests;
    }

    Connection over(Connection real) {
        InvocationHandler handler = (self, method, arguments) -> {
            if (method.getName().equals("prepareStatement")
                    && arguments[0].toString().startsWith("INSERT")) {
                return digests ? new DigestingInsert() : new Insert();
            }
            if (batches > 0 && method.getName().matches(".*Statement|.*Savepoint|commit")) {
                trips++;
            }
            return method.invoke(real, arguments);
        };
        return (Connection)
                Proxy.newProxyInstance(Sink.class.getClassLoader(), new Class<?>[] {Connection.class}, handler);
    }

    /** The trips are those from the first batch to the last: the ones that grow with the rows. */
    String json(double seconds) {
        return "{\"seconds\": %s, \"rows\": %s, \"batches\": %s, \"trips\": %s, \"digest\": %s}"
                .formatted(seconds, rows, batches, tripsToLastBatch, digest);
    }

    /** A class, since a reflective proxy would cost more for each value than either loader spends on it. */
    private class Insert extends DelegatingPreparedStatement {
        /** Kept so that the compiler cannot leave out the making of a value. */
        private Object lastValue;

        private int pending;

        Insert() {
            super(null, null);
        }

        @Override
        public void setObject(int parameter, Object value) {
            lastValue = value;
        }

        @Override
        public void setString(int parameter, String value) {
            setObject(parameter, value);
        }

        @Override
        public void setBigDecimal(int parameter, BigDecimal value) {
            setObject(parameter, value);
        }

        @Override
        public void setNull(int parameter, int type) {
            setObject(parameter, null);
        }

        @Override
        public void addBatch() {
            pending++;
        }

        @Override
        public int[] executeBatch() {
            int[] counts = new int[pending];
            rows += pending;
            pending = 0;
            batches++;
            tripsToLastBatch = ++trips;
            return counts;
        }

        @Override
        public void setQueryTimeout(int seconds) {}

        @Override
        public void close() {}
    }

    private final class DigestingInsert extends Insert {
        @Override
        public void setObject(int parameter, Object given) {
            Object value = given instanceof BigDecimal number ? number.stripTrailingZeros() : given;
            digest = 31 * digest
                    + Objects.hash(
                            parameter,
                            value,
                            value == null ? "" : value.getClass().getName());
        }
    }
}
