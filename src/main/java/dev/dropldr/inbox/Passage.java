package dev.dropldr.inbox;

import static java.util.Objects.requireNonNull;

import dev.dropldr.config.Feed;
import dev.dropldr.disk.Disk;
import dev.dropldr.disk.FileName;
import dev.dropldr.disk.Stamp;
import dev.dropldr.fault.Culprit;
import dev.dropldr.fault.Failure;
import dev.dropldr.inbox.Backlog.End;
import dev.dropldr.ledger.Ledger;
import dev.dropldr.ledger.Load;
import dev.dropldr.ledger.Loads;
import dev.dropldr.ledger.Part;
import dev.dropldr.ledger.Status;
import dev.dropldr.plan.Method;
import dev.dropldr.plan.TablePlan;
import dev.dropldr.target.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes one task as far as it goes on one session: from the inbox, or from wherever a crash left it, to its folder. */
final class Passage {
    private static final int CRASHES_MAX = 3;

    private final Workshop shop;
    private final Growth growth;
    private final Disk disk;
    private final Task task;
    private final Session session;
    private final Ledger ledger;
    private final Runnable progress;
    private final Instant started;

    Passage(Workshop shop, Growth growth, Task task, Session session, Runnable progress) {
        this.shop = shop;
        this.growth = growth;
        this.disk = shop.disk();
        this.task = task;
        this.session = session;
        this.ledger = shop.ledger(session);
        this.progress = progress;
        this.started = shop.clock().instant();
    }

    End run(boolean exclusive) throws IOException {
        if (task.found != null) {
            recover(task.found);
            return End.DONE;
        }
        Waiting file = task.file;
        if (file != null && file.claim != null && finishIfCommitted(file.claim)) {
            return done(file);
        }
        Recipe recipe = shop.recipes().current(requireNonNull(task.lane).feed, session, ledger);
        boolean itsTurn = shop.backlog().isTurnOf(task, recipe.ordered());
        if (file == null) {
            Feed feed = task.lane.feed;
            if (feed.bucket() != null) {
                shop.bucketOf(feed).list(shop, feed, session, progress);
            }
            return End.DONE;
        }
        // The feed has changed since this file was judged to be its own, and ready.
        if (!itsTurn || !file.feed.equals(task.lane.feed) || (recipe.ordered() && anEarlierFileIsClaimed(file))) {
            return End.LATER;
        }
        End unfetched = file.toFetch == null ? null : new Fetch(shop, file, progress).run(recipe.ordered(), ledger);
        if (unfetched != null) {
            return unfetched;
        }
        if (!file.stamp.sameContentAs(disk.stat(file.path))) {
            return End.UNSETTLED;
        }
        if (file.continues != null) {
            return loadRest(file, file.continues, recipe, exclusive);
        }
        requireEmptyForInsert(recipe);
        boolean fresh = file.claim == null;
        if (fresh && !claim(file)) {
            return End.UNSETTLED;
        }
        claimMarker(file, fresh);
        return load(file, recipe, exclusive);
    }

    private End done(Waiting file) {
        if (file.continues != null) {
            growth.forget(file.continues);
        }
        return End.DONE;
    }

    /** Only the ledger knows whether a claim was loaded: a commit may have had no answer. */
    private boolean finishIfCommitted(Claim claim) throws IOException {
        Load load = ledger.settle(claim.id());
        if (load != null && claim.isOfObject() && !shop.filing().hasLogOf(claim, load)) {
            // A daemon with folders of its own was first.
            shop.claims().withdraw(claim);
        } else if (load != null) {
            fileAway(claim, load, true);
        }
        return load != null;
    }

    private void fileAway(Claim claim, Load load, boolean resumed) throws IOException {
        Load filed = shop.filing().fileAway(claim, load, resumed, session, ledger);
        growth.watch(filed == null ? load : filed);
        if (filed != null) {
            shop.events().filed(filed, Duration.between(started, shop.clock().instant()));
        }
    }

    private void recover(Claim claim) throws IOException {
        boolean committed = finishIfCommitted(claim);
        if (!committed && claim.isRequest()) {
            shop.claims().withdraw(claim);
            shop.events().notice("a replay or retry was stopped before its commit, and has changed nothing");
        }
        List<Path> contents = committed ? List.of() : shop.claims().contents(claim);
        Path data = Claim.dataAmong(contents);
        Stamp stamp = data == null ? null : disk.stat(data);
        if (data == null || stamp == null) {
            shop.claims().remove(claim);
            shop.backlog().release(claim);
            return;
        }
        FileName name = FileName.of(data);
        List<Feed> feeds = shop.patterns().feedsOf(claim, name);
        if (feeds.size() != 1) {
            shop.events().problem(name + " waits in " + claim.folder() + ": " + Patterns.whyNotOne(feeds));
            shop.backlog().stray(claim);
            return;
        }
        Waiting file = new Waiting(feeds.get(0), new Rank(claim.arrived(), name), data, stamp, started, null);
        file.claim = claim;
        file.suspect = contents.contains(claim.path(Part.LOG, name)) || Claim.crashes(contents) > 0;
        shop.events().notice(name + " was claimed by a daemon that stopped before it was loaded; it is taken again");
        shop.backlog().add(file);
    }

    private boolean anEarlierFileIsClaimed(Waiting file) throws IOException {
        boolean anyIsEarlier = file.claim == null && Rank.claimedGoFirst(file.feed);
        return shop.claims().unfinished().entrySet().stream()
                .filter(other -> anyIsEarlier
                        || Rank.orderOf(file.feed)
                                        .compare(new Rank(other.getKey().arrived(), other.getValue()), file.rank)
                                < 0)
                .map(other -> shop.patterns().feedsOf(other.getKey(), other.getValue()))
                .anyMatch(feeds -> feeds.size() == 1 && feeds.get(0).name().equals(file.feed.name()));
    }

    /** The engine refuses this too, but by then the file has left the inbox. */
    private void requireEmptyForInsert(Recipe recipe) {
        for (int i = 0; i < recipe.tables().size(); i++) {
            TablePlan table = recipe.plan().tables().get(i);
            if (table.method() == Method.INSERT
                    && !session.isEmpty(recipe.tables().get(i))) {
                throw new Failure(
                        Culprit.SETUP,
                        table.at() + ": SQL*Loader-601: For INSERT option, table must be empty. " + table.name()
                                + " has rows; write APPEND or REPLACE before INTO TABLE, or empty it");
            }
        }
    }

    /** False if another daemon or its sender has taken the file away. */
    private boolean claim(Waiting file) throws IOException {
        Path dropped = file.path;
        Claim claim = shop.claims().next(file.rank.arrived());
        shop.backlog().move(file, claim.path(Part.DATA, file.name()), claim);
        try {
            disk.createFolder(claim.folder());
            disk.rename(dropped, file.path);
            return true;
        } catch (IOException e) {
            // If the rename happened after all, the scan finds the claim.
            shop.backlog().move(file, dropped, null);
            if (disk.exists(dropped)) {
                throw e;
            }
            if (shop.claims().contents(claim).isEmpty()) {
                shop.claims().remove(claim);
            }
            return false;
        }
    }

    /** A later try makes up for a crash before this step, unless the marker may be that of the next file. */
    private void claimMarker(Waiting file, boolean fresh) throws IOException {
        String ending = file.feed.bucket() == null ? file.feed.marker() : null;
        FileName name = ending == null ? null : file.name().plus(ending);
        Path inbox = shop.home().folders().inbox();
        Path claimed = requireNonNull(file.claim).marker();
        if (name != null
                && disk.exists(name.in(inbox))
                && (fresh || !(disk.exists(claimed) || disk.exists(file.name().in(inbox))))) {
            disk.rename(name.in(inbox), claimed);
        }
    }

    private End loadRest(Waiting file, Load earlier, Recipe recipe, boolean exclusive) throws IOException {
        if (!growth.isLatestAt(file.path, earlier)) {
            return End.DONE;
        }
        // A command may have undone the load since. And a failed file that is edited is being mended for a retry.
        Load now = new Loads(session).byId(earlier.id());
        if (now == null
                || now.status() == Status.UNDONE
                || (now.status() == Status.FAILED && !Rest.startsAsLoaded(disk, file, earlier, progress))) {
            return done(file);
        }
        String obstacle = Rest.obstacle(disk, file, earlier, recipe, new Loads(session), progress);
        if (obstacle == null) {
            disk.createFolder(requireNonNull(file.claim).folder());
            return load(file, recipe.forRestOf(earlier), exclusive);
        }
        ledger.markIncomplete(earlier.id());
        session.commit();
        shop.events()
                .problem("load " + earlier.id() + " is incomplete: "
                        + earlier.paths().get(Part.DATA) + " has grown from "
                        + earlier.file().bytes() + " to " + file.stamp.size()
                        + " bytes since, and the rest is not loaded, as " + obstacle);
        return done(file);
    }

    private End load(Waiting file, Recipe recipe, boolean exclusive) throws IOException {
        Claim claim = requireNonNull(file.claim);
        // What was renamed may not be what was looked at a moment before.
        if (!file.stamp.sameContentAs(disk.stat(file.path))) {
            return End.UNSETTLED;
        }
        int crashes = task.alone() ? Claim.crashes(shop.claims().contents(claim)) : 0;
        Path crashNote = task.alone() && crashes < CRASHES_MAX ? claim.crashNote(crashes + 1) : null;
        if (crashNote != null) {
            disk.createEmpty(crashNote);
        }
        String doomed =
                crashes < CRASHES_MAX ? null : "dropldr crashed " + crashes + " times while it loaded this file alone.";
        Load load;
        try {
            load = new Attempt(shop, session, file, recipe, new Attempt.Terms(exclusive, doomed, progress)).run();
        } catch (Failure | IOException e) {
            acquit(crashNote);
            throw e;
        }
        if (load == null) {
            acquit(crashNote);
            shop.events().notice(file.name() + " changed while it was read; nothing was kept, and it is taken again");
            return End.UNSETTLED;
        }
        fileAway(claim, load, false);
        return done(file);
    }

    private void acquit(@Nullable Path crashNote) throws IOException {
        if (crashNote != null) {
            disk.delete(crashNote);
        }
    }
}
