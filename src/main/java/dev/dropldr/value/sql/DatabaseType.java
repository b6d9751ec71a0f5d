package dev.dropldr.value.sql;

import org.jspecify.annotations.Nullable;

/**
 * The database's word on the type of a query's one value.
 *
 * @param whole whether it is a number that has no fraction
 * @param objection why the database could not say
 */
public record DatabaseType(
        Type type, boolean whole, @Nullable String objection) {}
