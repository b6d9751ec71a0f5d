/** What an operator is shown: the status, the history, one load and its rejects. Nothing here changes anything. */
@NullMarked
package dev.dropldr.ops;

import org.jspecify.annotations.NullMarked;
