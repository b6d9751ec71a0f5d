/** The file system as a file's life needs it: renames, syncs, locks, names and digests. */
@NullMarked
package dev.dropldr.disk;

import org.jspecify.annotations.NullMarked;
