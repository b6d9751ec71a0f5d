package dev.dropldr.web;

import dev.dropldr.daemon.Daemon;
import dev.dropldr.daemon.DaemonState;
import dev.dropldr.fault.Failure;
import dev.dropldr.ops.Overview;
import dev.dropldr.ops.Overviews;
import dev.dropldr.ops.Patience;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.time.Clock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The page at {@code /}. However many people watch it, the ledger is asked by one at a time, and not too often. */
final class StatusPage {
    private static final Duration FRESH_FOR = Duration.ofSeconds(1);

    private final Daemon daemon;
    private final Overviews overviews;
    private final Patience withTasklog = new Patience(Patience.DEFAULT);
    private @Nullable String html;
    private long madeNanos;

    StatusPage(Daemon daemon, Clock clock) {
        this.daemon = daemon;
        this.overviews = new Overviews(daemon.state().database(), daemon::openSession, clock, Patience.DEFAULT);
    }

    synchronized String html() {
        if (html == null || System.nanoTime() - madeNanos > FRESH_FOR.toNanos()) {
            Overview overview = overviews.take(daemon.home(), state(), Overviews.Scope.PAGE);
            StringOutput page = new StringOutput();
            TemplateEngine.createPrecompiled(
                            null, ContentType.Html, getClass().getClassLoader(), "dev.dropldr.web.generated")
                    .render("page.jte", overview, page);
            html = page.toString();
            madeNanos = System.nanoTime();
        }
        return html;
    }

    private DaemonState state() {
        try {
            return withTasklog.ask(daemon::stateAmongOthers);
        } catch (Failure unreadable) {
            // The page is wanted most when a disk hangs.
            return daemon.state();
        }
    }
}
