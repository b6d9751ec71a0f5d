package dev.dropldr.inbox;

import static java.util.Objects.requireNonNull;

import dev.dropldr.config.Feed;
import dev.dropldr.config.Home;
import dev.dropldr.fault.Failure;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that waits to be done, and what may be done next. Nothing here touches a disk or the database. */
final class Backlog {
    private static final Duration TURN_PAUSE = Duration.ofMillis(200);

    private final Clock clock;
    private final Map<String, Lane> lanes = new HashMap<>();
    private final Deque<Lane> turns = new ArrayDeque<>();
    private final Map<Path, Waiting> byPath = new LinkedHashMap<>();
    private final Set<Claim> knownClaims = new HashSet<>();
    private final Deque<Claim> foundClaims = new ArrayDeque<>();
    /** Claims whose file is for no one feed, until the feeds change. */
    private final List<Claim> strays = new ArrayList<>();

    private final Events events;
    private final Slots slots;
    private final Trouble database;
    private final Trouble recovery;
    private final Trouble inbox;
    /** No file waits for this one. */
    private final Trouble configuration = new Trouble("configuration", Events.NONE);

    private boolean connected;
    private boolean closed;

    Backlog(Home home, String databaseName, Clock clock, Events events) {
        this.clock = clock;
        this.slots = new Slots(home.workers());
        this.database = new Trouble("database " + databaseName, events);
        this.recovery = new Trouble("recovery", events);
        this.inbox = new Trouble("inbox", events);
        this.events = events;
        reconfigure(home.feeds());
    }

    /** A removed feed keeps its lane, for the task that may still run in it, but gets no more turns. */
    synchronized void reconfigure(List<Feed> feeds) {
        turns.clear();
        for (Feed feed : feeds) {
            Lane lane = lanes.computeIfAbsent(feed.name(), name -> new Lane(feed, events));
            lane.change(feed);
            turns.add(lane);
        }
        List.copyOf(byPath.values()).forEach(this::followFeed);
        strays.forEach(knownClaims::remove);
        strays.clear();
        notifyAll();
    }

    /** After a change of feeds, the scan finds a file anew. One that is claimed keeps its place, if its feed is left. */
    private void followFeed(@Nullable Waiting file) {
        if (file == null || slots.runs(file)) {
            return;
        }
        Lane lane = laneOf(file);
        if (!turns.contains(lane) || (file.claim == null && !file.feed.equals(lane.feed))) {
            forget(file);
        }
        file.feed = lane.feed;
    }

    synchronized void stray(Claim claim) {
        strays.add(claim);
    }

    synchronized void configured(@Nullable Failure failure) {
        if (failure == null) {
            configuration.end(clock.instant());
        } else {
            configuration.fail(failure, clock.instant());
        }
    }

    private Lane laneOf(Waiting file) {
        return requireNonNull(lanes.get(file.feed.name()));
    }

    /** Takes the inbox's listing, forgets the files that have left it, and returns the paths that are new. */
    synchronized List<Path> reconcile(Set<Path> listed) {
        List<Waiting> gone = new ArrayList<>();
        for (Waiting file : byPath.values()) {
            if (file.claim == null && file.toFetch == null && !listed.contains(file.path) && slots.isFree(file)) {
                gone.add(file);
            }
        }
        gone.forEach(this::forget);
        return listed.stream().filter(path -> !byPath.containsKey(path)).toList();
    }

    /** Adds what a scan has found. Whatever came before the files of earlier scans is now known. */
    synchronized void addScanned(List<Waiting> files) {
        byPath.values().forEach(file -> file.confirmed = true);
        addAll(files);
    }

    synchronized void addAll(List<Waiting> files) {
        files.forEach(this::add);
    }

    synchronized void add(Waiting file) {
        if (byPath.putIfAbsent(file.path, file) == null) {
            laneOf(file).files.add(file);
            if (file.claim != null) {
                knownClaims.add(file.claim);
            }
        }
    }

    synchronized void forget(Waiting file) {
        if (byPath.remove(file.path, file)) {
            laneOf(file).files.remove(file);
            knownClaims.remove(file.claim);
        }
    }

    /** Notes where a file is about to be, so that a scan takes a new file of its old name for what it is. */
    synchronized void move(Waiting file, Path path, @Nullable Claim claim) {
        forget(file);
        Waiting sameFile = byPath.get(path);
        if (sameFile != null) {
            forget(sameFile);
        }
        file.path = path;
        file.claim = claim;
        add(file);
    }

    /** False if the claim is being recovered or loaded already. */
    synchronized boolean moveIfUnknown(Waiting file, Path path, Claim claim) {
        boolean unknown = !knows(claim);
        if (unknown) {
            move(file, path, claim);
        }
        return unknown;
    }

    synchronized boolean knows(Claim claim) {
        return knownClaims.contains(claim);
    }

    synchronized void found(Claim claim) {
        if (knownClaims.add(claim)) {
            foundClaims.add(claim);
        }
    }

    synchronized void release(Claim claim) {
        knownClaims.remove(claim);
    }

    synchronized List<Waiting> unready() {
        return byPath.values().stream().filter(file -> !file.ready).toList();
    }

    synchronized void markReady(List<Waiting> files) {
        files.forEach(file -> file.ready = true);
        notifyAll();
    }

    synchronized boolean awaitsConfirmation() {
        return turns.stream().anyMatch(lane -> lane.ordered && !lane.files.isEmpty() && !lane.files.first().confirmed);
    }

    synchronized void scanned(@Nullable Failure failure) {
        if (failure == null) {
            inbox.end(clock.instant());
        } else {
            inbox.fail(failure, clock.instant());
        }
    }

    /** Waits for a task. Null once the backlog is closed. */
    synchronized @Nullable Task take() throws InterruptedException {
        Task task = next();
        while (task == null && !closed) {
            wait();
            task = next();
        }
        return task;
    }

    synchronized @Nullable Task next() {
        Instant now = clock.instant();
        // One at a time until the database has let one in: a wrong password must not be tried by every worker.
        if (closed || inbox.active() || database.pausesAt(now) || (!connected && !slots.isEmpty())) {
            return null;
        }
        if (!foundClaims.isEmpty() && !recovery.pausesAt(now) && slots.runningIn(null) == 0) {
            Task task = new Task(null, null, foundClaims.peek(), now);
            if (slots.hasRoomFor(task, now)) {
                foundClaims.remove();
                slots.add(task);
                return task;
            }
        }
        for (Lane lane : turns) {
            Task task = offer(lane, now);
            if (task != null && slots.hasRoomFor(task, now)) {
                turns.remove(lane);
                turns.add(lane);
                lane.listed = task.file == null ? null : lane.listed;
                slots.add(task);
                return task;
            }
            if (task != null && task.alone()) {
                // Nothing else starts, or its turn would never come.
                return null;
            }
        }
        return null;
    }

    private @Nullable Task offer(Lane lane, Instant now) {
        boolean oneAtATime = lane.ordered || !lane.checked || lane.trouble.active();
        boolean yields = now.isBefore(lane.notBefore) && !now.plus(TURN_PAUSE).isBefore(lane.notBefore);
        if (yields || lane.trouble.pausesAt(now) || (oneAtATime && slots.runningIn(lane) > 0)) {
            return null;
        }
        Waiting file = lane.next(slots::isFree);
        if (!lane.checked || lane.isListingDue(now) || (lane.trouble.active() && lane.files.isEmpty())) {
            return new Task(lane, null, null, now);
        }
        return file == null ? null : new Task(lane, file, null, now);
    }

    synchronized void connected() {
        if (!connected) {
            connected = true;
            database.end(clock.instant());
            notifyAll();
        }
    }

    /** Takes what the control file now says of order, and tells whether this task's file may go ahead under it. */
    synchronized boolean isTurnOf(Task task, boolean ordered) {
        Lane lane = requireNonNull(task.lane);
        if (!lane.checked) {
            notifyAll();
        }
        lane.checked = true;
        lane.ordered = ordered;
        return !ordered || (slots.runningIn(lane) == 1 && Objects.equals(lane.next(file -> true), task.file));
    }

    /** How a task ended, if it did not fail. */
    enum End {
        DONE,
        /** Its file changed, and must settle again. */
        UNSETTLED,
        /** An earlier file must go first. */
        LATER
    }

    synchronized void ended(Task task, End end) {
        Instant now = clock.instant();
        Lane lane = task.lane;
        Waiting file = task.file;
        slots.remove(task);
        followFeed(file);
        if (lane != null && file == null) {
            lane.listed = now;
        }
        if (lane == null) {
            if (foundClaims.isEmpty()) {
                recovery.end(now);
            }
        } else if (end == End.LATER) {
            lane.notBefore = now.plus(TURN_PAUSE);
        } else if (file == null) {
            // A waiting file shows whether the trouble is over better than a check does.
            if (lane.next(any -> true) == null) {
                lane.trouble.end(now);
            }
        } else if (end == End.UNSETTLED) {
            file.ready = false;
        } else {
            forget(file);
            lane.trouble.end(now);
        }
        if (task.alone() || slots.isEmpty()) {
            notifyAll();
        }
    }

    /** @param unreachable whether the database as a whole is at fault, and not this task's feed */
    synchronized void failed(Task task, Failure failure, boolean unreachable) {
        slots.remove(task);
        followFeed(task.file);
        if (task.lane != null && task.lane.feed.bucket() != null) {
            // An object that cannot be fetched may be gone, which a listing will show.
            task.lane.listed = task.file == null ? clock.instant() : Instant.MIN;
        }
        if (task.found != null) {
            foundClaims.add(task.found);
        }
        if (unreachable) {
            connected = false;
            if (task.lane != null) {
                task.lane.checked = false;
            }
        }
        if (!closed) {
            (unreachable ? database : task.lane == null ? recovery : task.lane.trouble).fail(failure, clock.instant());
        }
    }

    /** Whether all is done that can be done without help. */
    synchronized boolean drained() {
        if (!slots.isEmpty()) {
            return false;
        }
        boolean stuck = inbox.active() || database.active();
        return stuck
                || ((foundClaims.isEmpty() || recovery.active())
                        && turns.stream().allMatch(this::drained));
    }

    private boolean drained(Lane lane) {
        boolean behindRecovery = lane.ordered && recovery.active();
        return lane.trouble.active() || behindRecovery || (lane.checked && !lane.expectsLoad());
    }

    synchronized boolean crowdsSmallFile() {
        return slots.crowdsSmallFile(clock.instant());
    }

    synchronized boolean idle() {
        return slots.isEmpty();
    }

    synchronized Activity activity() {
        return Activity.of(List.of(inbox, database, recovery, configuration), turns, slots.tasks());
    }

    synchronized Health health() {
        List<String> all = new ArrayList<>();
        inbox.describeTo(all);
        database.describeTo(all);
        boolean working = all.isEmpty();
        recovery.describeTo(all);
        configuration.describeTo(all);
        turns.forEach(lane -> lane.trouble.describeTo(all));
        return new Health(working, all);
    }

    synchronized List<Instant> arrivals(String feed) {
        return requireNonNull(lanes.get(feed)).files.stream()
                .map(file -> file.rank.arrived())
                .toList();
    }

    synchronized boolean isOpen() {
        return !closed;
    }

    synchronized void close() {
        closed = true;
        notifyAll();
    }
}
