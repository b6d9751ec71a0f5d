package dev.dropldr;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds the code to the package table of the architecture page, so that the page stays true. */
class PackagesTest {
    private static final String ROOT = "dev.dropldr.";
    private static final Pattern ROW = Pattern.compile("^\\| `(\\w+)` \\|[^|]+\\|([^|]*)\\|$", Pattern.MULTILINE);
    private static final Map<String, String> DRIVERS =
            Map.of("org.postgresql", "target.postgres", "org.h2", "target.h2");

    private static final Iterable<JavaClass> CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.dropldr");

    private static String topPackage(JavaClass type) {
        return type.getPackageName().substring(ROOT.length()).split("\\.")[0];
    }

    @Test
    void eachPackageUsesOnlyWhatTheTableAllows() throws IOException {
        Map<String, List<String>> allowed = new HashMap<>();
        Matcher row = ROW.matcher(Files.readString(Path.of("docs/architecture.md")));
        while (row.find()) {
            List<String> uses =
                    List.of((row.group(1) + ", fault," + row.group(2)).strip().split(",\\s*"));
            assertThat(uses)
                    .as("a package uses only those above it")
                    .allMatch(used -> allowed.containsKey(used) || used.equals(row.group(1)) || used.equals("all"));
            allowed.put(row.group(1), uses);
        }
        Set<String> found = new HashSet<>();
        Set<String> unused = new TreeSet<>();
        allowed.forEach((user, uses) -> uses.stream()
                .filter(used -> !List.of(user, "fault", "all").contains(used))
                .forEach(used -> unused.add(user + " " + used)));
        List<String> breaches = new ArrayList<>();
        for (JavaClass type : CLASSES) {
            found.add(topPackage(type));
            List<String> uses = allowed.getOrDefault(topPackage(type), List.of());
            for (Dependency dependency : type.getDirectDependenciesFromSelf()) {
                JavaClass target = dependency.getTargetClass().getBaseComponentType();
                if (target.getName().startsWith(ROOT) && !uses.contains("all")) {
                    unused.remove(topPackage(type) + " " + topPackage(target));
                    if (!uses.contains(topPackage(target))) {
                        breaches.add(dependency.getDescription());
                    }
                }
            }
        }
        assertThat(found).isEqualTo(allowed.keySet());
        assertThat(unused).as("uses that the table shows and the code lacks").isEmpty();
        assertThat(breaches).isEmpty();
    }

    @Test
    void aDriversOwnClassesAreUsedOnlyByItsTarget() {
        List<String> breaches = new ArrayList<>();
        for (JavaClass type : CLASSES) {
            for (Dependency dependency : type.getDirectDependenciesFromSelf()) {
                DRIVERS.forEach((driver, owner) -> {
                    if (dependency.getTargetClass().getName().startsWith(driver)
                            && !type.getName().startsWith(ROOT + owner)) {
                        breaches.add(dependency.getDescription());
                    }
                });
            }
        }
        assertThat(breaches).isEmpty();
    }

    @Test
    void theEngineKnowsNoPathsAndNoLoggers() {
        List<String> used = new ArrayList<>();
        for (JavaClass type : CLASSES) {
            if (topPackage(type).equals("engine")) {
                type.getDirectDependenciesFromSelf()
                        .forEach(dependency ->
                                used.add(dependency.getTargetClass().getName()));
            }
        }
        assertThat(used)
                .isNotEmpty()
                .noneMatch(name -> name.startsWith("java.nio.file") || name.startsWith("org.slf4j"));
    }
}
