package dev.dropldr.control;

import dev.dropldr.fault.FileFailures;
import dev.dropldr.plan.Compression;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;

/** SQL*Loader's rules for extensions, wildcards and variables in file names. */
final class FileNames {
    private FileNames() {}

    /** The name without its folder, a compression's ending and its last extension. */
    static String base(Path file) {
        String name = Compression.withoutEnding(String.valueOf(file.getFileName()));
        int dot = extensionStart(name);
        return dot < 0 ? name : name.substring(0, dot);
    }

    /** A file to be read: the extension is added if it has none, unless it exists without. */
    static Path input(Path folder, String name, String extension) {
        Path file = FileFailures.resolve(folder, name);
        boolean exists = Files.exists(file) && !Files.isDirectory(file);
        return exists || extensionStart(name) >= 0 ? file : FileFailures.resolve(folder, name + extension);
    }

    /** A file to be written: {@code name} may be its folder, or a device such as /dev/null. */
    static Path output(Path folder, String name, String defaultBase, String extension) {
        Path file = FileFailures.resolve(folder, name);
        if (isFolder(folder, name)) {
            return file.resolve(defaultBase + extension);
        }
        return isDevice(file) || extensionStart(name) >= 0 ? file : folder.resolve(name + extension);
    }

    static boolean isFolder(Path folder, String name) {
        return name.endsWith("/") || Files.isDirectory(FileFailures.resolve(folder, name));
    }

    static boolean isDevice(Path file) {
        // These stand for the process's own streams, even where those are redirected to a file.
        boolean stream = file.toString().startsWith("/dev/std") || file.startsWith("/dev/fd");
        return stream || (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file));
    }

    /** The files that a data file's name stands for, in name order. They need not exist, unless it has wildcards. */
    static List<Path> matching(Path folder, String name) {
        Path file = FileFailures.resolve(folder, name);
        String pattern = String.valueOf(file.getFileName());
        if ((!pattern.contains("*") && !pattern.contains("?")) || Files.exists(file)) {
            return List.of(input(folder, name, ".dat"));
        }
        Path parent = file.getParent() == null ? Path.of("") : file.getParent();
        List<Path> matches = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(parent)) {
            for (Path entry : entries) {
                String candidate = String.valueOf(entry.getFileName());
                boolean hidden = candidate.startsWith(".") && !pattern.startsWith(".");
                if (!hidden && FilenameUtils.wildcardMatch(candidate, pattern) && !Files.isDirectory(entry)) {
                    matches.add(entry);
                }
            }
        } catch (NoSuchFileException | NotDirectoryException absent) {
            return List.of(file);
        } catch (IOException e) {
            throw FileFailures.cannotOpen(name, e);
        }
        Collections.sort(matches);
        return matches.isEmpty() ? List.of(file) : matches;
    }

    /** Puts in the values of {@code $NAME} and <code>${NAME}</code>; one that is not set stays as written. */
    static String expand(String name, Map<String, String> environment) {
        if (name.indexOf('$') < 0) {
            return name;
        }
        return Pattern.compile("\\$(?:\\{(\\w+)}|(\\w+))").matcher(name).replaceAll(variable -> {
            String key = variable.group(variable.group(1) == null ? 2 : 1);
            return Matcher.quoteReplacement(environment.getOrDefault(key, variable.group()));
        });
    }

    /** The same for all names of one file, whether or not it exists yet. */
    static Object identity(Path file) {
        Path absolute = file.toAbsolutePath();
        try {
            if (Files.exists(absolute)) {
                Object key = Files.readAttributes(absolute, BasicFileAttributes.class)
                        .fileKey();
                return key == null ? absolute.toRealPath() : key;
            }
            Path parent = absolute.getParent();
            return parent != null && Files.exists(parent)
                    ? parent.toRealPath().resolve(absolute.getFileName())
                    : absolute.normalize();
        } catch (IOException e) {
            throw FileFailures.cannotOpen(file.toString(), e);
        }
    }

    private static int extensionStart(String name) {
        int dot = name.lastIndexOf('.');
        return dot > Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1 ? dot : -1;
    }
}
