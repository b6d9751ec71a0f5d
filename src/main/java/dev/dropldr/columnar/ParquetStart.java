package dev.dropldr.columnar;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.SnappyError;

/** Starts Parquet's libraries on another thread. That takes about as long as a store's client needs to start. */
final class ParquetStart {
    private static final List<String> SLOW_CLASSES = List.of(
            "org.apache.parquet.format.Util",
            "org.apache.parquet.format.FileMetaData",
            "org.apache.parquet.format.SchemaElement",
            "org.apache.parquet.format.RowGroup",
            "org.apache.parquet.format.ColumnChunk",
            "org.apache.parquet.format.ColumnMetaData",
            "org.apache.parquet.format.PageHeader",
            "org.apache.parquet.format.converter.ParquetMetadataConverter",
            "org.apache.parquet.hadoop.metadata.ParquetMetadata",
            "org.apache.parquet.column.Encoding",
            "org.xerial.snappy.Snappy");

    private static @Nullable CompletableFuture<Void> started;

    private ParquetStart() {}

    /** Returns at once. */
    static synchronized void begin() {
        if (started == null) {
            started = CompletableFuture.runAsync(ParquetStart::initialize);
        }
    }

    /** Two threads that initialize classes which refer to each other could wait for each other. */
    static synchronized void await() {
        if (started != null) {
            started.join();
        }
    }

    private static void initialize() {
        try {
            for (String name : SLOW_CLASSES) {
                Class.forName(name);
            }
        } catch (ClassNotFoundException | LinkageError | SnappyError ignored) {
            // Whatever needs the class reports it.
        }
    }
}
