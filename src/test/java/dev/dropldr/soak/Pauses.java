package dev.dropldr.soak;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;

/** Three daemons share an inbox, and one at a time is stopped by SIGSTOP among moving files. */
final class Pauses {
    private static final int PAUSES_PER_ROUND = 5;

    private Pauses() {}

    /** Half wake long after the takeover, and half at about that moment. */
    static String atRandom(Site site) throws Exception {
        site.configure("takeover = 1s");
        DaemonProcess[] daemons = {site.startBusy(), site.startBusy(), site.startBusy()};
        Path turn = site.home.resolve("inbox/.dropldr/.lock");
        int pauses = PAUSES_PER_ROUND * site.sizes.rounds();
        int inTurn = 0;
        for (int pause = 0; pause < pauses; pause++) {
            int victim = site.random.nextInt(daemons.length);
            site.keepBusy(daemons[victim], 2);
            FileTime before = Files.getLastModifiedTime(turn);
            daemons[victim].signal("STOP");
            long start = System.nanoTime();
            double seconds = 0.9 + 0.6 * site.random.nextDouble();
            site.keepBusyUntil("the pause's end", () -> Waits.secondsSince(start) > seconds);
            if (pause % 2 == 0) {
                site.drain();
            }
            daemons[victim].signal("CONT");
            site.keepBusy(daemons[victim], 1);
            inTurn += Files.getLastModifiedTime(turn).equals(before) ? 0 : 1;
        }
        return pauses + " pauses of one of three, " + inTurn + " of them while it had the inbox's lock";
    }
}
