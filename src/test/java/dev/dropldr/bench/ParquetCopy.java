package dev.dropldr.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;

/** Copies a CSV file with a header to a Parquet file of strings, with Snappy and the library's defaults, as Spark does. */
public final class ParquetCopy {
    private ParquetCopy() {}

    /** @param args the two files */
    public static void main(String[] args) throws IOException {
        CsvParser csv = new CsvParser(new CsvParserSettings());
        csv.beginParsing(Path.of(args[0]).toFile(), UTF_8);
        Types.MessageTypeBuilder fields = Types.buildMessage();
        for (String name : csv.parseNext()) {
            fields.optional(PrimitiveTypeName.BINARY)
                    .as(LogicalTypeAnnotation.stringType())
                    .named(name);
        }
        MessageType schema = fields.named("row");
        try (ParquetWriter<Group> out = ExampleParquetWriter.builder(new LocalOutputFile(Path.of(args[1])))
                .withType(schema)
                .withCompressionCodec(CompressionCodecName.SNAPPY)
                .build()) {
            for (String[] values = csv.parseNext(); values != null; values = csv.parseNext()) {
                Group row = new SimpleGroup(schema);
                for (int i = 0; i < values.length; i++) {
                    if (values[i] != null) {
                        row.add(i, values[i]);
                    }
                }
                out.write(row);
            }
        }
    }
}
