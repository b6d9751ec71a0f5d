package dev.dropldr.engine;

import dev.dropldr.engine.column.ValueFault;
import dev.dropldr.fault.Failure;
import dev.dropldr.plan.CharacterSet;
import dev.dropldr.plan.Delimiters;
import dev.dropldr.plan.Encoding;
import dev.dropldr.plan.FieldSource;
import dev.dropldr.plan.Limits;
import dev.dropldr.plan.LoadPlan;
import dev.dropldr.plan.Position;
import dev.dropldr.plan.Trim;
import dev.dropldr.record.ByteOrderMark;
import dev.dropldr.record.ByteScan;
import dev.dropldr.record.Coding;
import dev.dropldr.record.FieldCutter;
import dev.dropldr.record.FieldShape;
import dev.dropldr.record.Flaw;
import dev.dropldr.record.Slices;
import dev.dropldr.record.Text;
import dev.dropldr.record.TextDecoder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a LOBFILE field: a whole file for each record, or the next piece of one. */
final class LobReader {
    private final FieldSource.LobFile source;
    private final Encoding encoding;
    private final String prefix;
    private final LoadContext context;
    private final boolean whole;
    private @Nullable OpenFile open;
    private long record = -1;
    private @Nullable Object piece;

    private static final class OpenFile {
        final String name;
        final byte[] bytes;
        final int length;
        final ByteOrderMark mark;
        final TextDecoder decoder;
        int position;

        @Nullable
        FieldCutter cutter;

        OpenFile(String name, byte[] bytes, int length, ByteOrderMark mark) {
            this.name = name;
            this.bytes = bytes;
            this.length = length;
            this.mark = mark;
            this.decoder = new TextDecoder(mark);
            this.position = mark.length();
        }
    }

    LobReader(FieldSource.LobFile source, LoadPlan plan, LoadContext context) {
        Encoding data = plan.encoding();
        CharacterSet own = source.characterSet();
        this.source = source;
        this.encoding =
                own == null ? data : new Encoding(own, true, data.lengthsInCharacters(), data.byteOrder(), true);
        this.prefix = plan.options().lobPrefix();
        this.context = context;
        Delimiters delimiters = source.delimiters();
        this.whole = delimiters.ending() == Delimiters.Ending.EOF
                ? delimiters.enclosure() == null
                : !delimiters.delimits()
                        && source.type().length() == 0
                        && source.type().prefixLength() == 0;
    }

    boolean readsPieces() {
        return !whole;
    }

    /**
     * The record's value: bytes if {@code binary}, else text; null if it is empty. Asking twice for one record takes
     * only one piece.
     */
    @Nullable
    Object read(String name, boolean binary, long recordNumber) {
        if (record != recordNumber) {
            OpenFile file = open == null || whole || !open.name.equals(name) ? open(name, binary) : open;
            open = whole ? null : file;
            record = recordNumber;
            piece = whole ? value(file, file.bytes, file.position, file.length, binary) : nextPiece(file, binary);
        }
        return piece;
    }

    private OpenFile open(String name, boolean binary) {
        int bytesMax = context.limits().recordBytesMax();
        try (InputStream in = context.lobFiles().open(prefix + name, source.directories())) {
            byte[] bytes = in.readNBytes(Limits.LARGE_VALUE_BYTES);
            if (bytes.length == Limits.LARGE_VALUE_BYTES) {
                context.beforeLargeValue().run();
                bytes = new SequenceInputStream(new ByteArrayInputStream(bytes), in).readNBytes(bytesMax + 1);
            }
            if (bytes.length > bytesMax) {
                throw new ValueFault(
                        "The LOBFILE passes the limit of " + bytesMax + " bytes (limits.record-bytes)", null);
            }
            byte[] padded = Arrays.copyOf(bytes, bytes.length + ByteScan.PADDING);
            ByteOrderMark mark =
                    binary ? ByteOrderMark.none(encoding) : ByteOrderMark.of(padded, bytes.length, encoding, true);
            return new OpenFile(name, padded, bytes.length, mark);
        } catch (IOException | Failure problem) {
            throw new ValueFault(
                    "SQL*Loader-502: unable to read the LOBFILE", null, prefix + name + ": " + problem.getMessage());
        }
    }

    private FieldCutter cutter(OpenFile file, boolean binary) {
        Coding coding = file.mark.coding();
        FieldSource.Data data = new FieldSource.Data(Position.NEXT, source.type(), source.delimiters(), Trim.NONE);
        FieldShape shape = new FieldShape(0, data, null, encoding.lengthsInCharacters() && !binary, coding);
        return new FieldCutter(List.of(shape), 1, true, coding);
    }

    private @Nullable Object nextPiece(OpenFile file, boolean binary) {
        FieldCutter cutter = file.cutter == null ? cutter(file, binary) : file.cutter;
        file.cutter = cutter;
        file.position = cutter.cut(file.bytes, 0, file.length, file.position);
        Slices slices = cutter.slices();
        Flaw flaw = slices.flaw();
        if (flaw != null) {
            throw new ValueFault(flaw.reason(), "the next piece of the LOBFILE");
        }
        return value(file, slices.bytes(0), slices.from(0), slices.to(0), binary);
    }

    private @Nullable Object value(OpenFile file, byte[] bytes, int from, int to, boolean binary) {
        if (from == to) {
            return null;
        }
        if (binary) {
            return Arrays.copyOfRange(bytes, from, to);
        }
        Text text = file.decoder.decode(bytes, from, to);
        if (text == null) {
            throw FieldValues.notText(file.mark, encoding.characterSet());
        }
        return text.toString();
    }
}
