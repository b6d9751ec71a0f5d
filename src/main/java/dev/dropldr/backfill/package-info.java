/** Many files loaded where they lie, as one Spark job. No class here knows Spark's; those in {@code spark} know none of ours. */
@NullMarked
package dev.dropldr.backfill;

import org.jspecify.annotations.NullMarked;
