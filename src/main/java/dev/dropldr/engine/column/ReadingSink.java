package dev.dropldr.engine.column;

/** Reads text in a way of its own for the column's sink, which gets NULL and values that are not text unchanged. */
abstract class ReadingSink extends Sink {
    final Sink column;

    ReadingSink(Sink column) {
        this.column = column;
    }

    @Override
    void other(Object value) {
        column.other(value);
    }

    @Override
    public final void none() {
        column.none();
    }
}
