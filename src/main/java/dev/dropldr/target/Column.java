package dev.dropldr.target;

/**
 * A column as the database describes it.
 *
 * @param refusesNull a NULL sent for it is sure to be refused: it is NOT NULL, and no trigger could fill it
 * @param required it is NOT NULL and nothing fills it when a load leaves it out
 * @param computed the database works its value out from other columns, and takes none
 */
public record Column(String name, ColumnType type, boolean refusesNull, boolean required, boolean computed) {}
