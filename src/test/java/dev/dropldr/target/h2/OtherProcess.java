package dev.dropldr.target.h2;

import dev.dropldr.target.Session;
import dev.dropldr.target.SqlScript;
import dev.dropldr.testing.Java;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** A second JVM with a session on the embedded database. It runs a line of SQL, or {@code commit}, and answers. */
final class OtherProcess implements AutoCloseable {
    private final Process process;
    private final BufferedReader answers;
    private final PrintStream orders;

    OtherProcess(Path folder, boolean serves) throws IOException {
        process = Java.running(OtherProcess.class.getName(), folder.toString(), String.valueOf(serves))
                .start();
        answers = process.inputReader();
        orders = new PrintStream(process.getOutputStream(), true, StandardCharsets.UTF_8);
    }

    void start(String line) {
        orders.println(line);
    }

    void run(String... lines) throws IOException {
        for (String line : lines) {
            start(line);
            String answer = answers.readLine();
            if (!"done".equals(answer)) {
                throw new IllegalStateException(answer);
            }
        }
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }

    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        boolean serves = Boolean.parseBoolean(arguments[1]);
        Session session = (serves ? EmbeddedDatabase.served(folder) : EmbeddedDatabase.passing(folder)).open();
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (line.equals("commit")) {
                session.commit();
            } else {
                SqlScript.run(session, "test", line);
            }
            System.out.println("done");
        }
    }
}
