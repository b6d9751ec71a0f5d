/** The only code on Spark's class path: it hands lines of text to dropldr, which runs on its own, and hands them back. */
@NullMarked
package dev.dropldr.backfill.spark;

import org.jspecify.annotations.NullMarked;
